def tour() -> None:
    raise NotImplementedError
