def print_and_play() -> None:
    raise NotImplementedError
