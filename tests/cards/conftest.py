import pytest

from tests.cards.market import write_market


@pytest.fixture
def market(tmp_path):
    return write_market(tmp_path)


@pytest.fixture
def sheet(market):
    return market.with_name("cards.csv")
