import pytest

from skirmish.campaign import weeks


@pytest.fixture
def undrafted(monkeypatch):
    """New weeks have no new offers, which saves nearly all their time."""
    monkeypatch.setattr(weeks, "restocked", lambda campaign: campaign)
