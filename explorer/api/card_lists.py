def card_list() -> None:
    raise NotImplementedError
