def hint() -> None:
    raise NotImplementedError


def review() -> None:
    raise NotImplementedError
