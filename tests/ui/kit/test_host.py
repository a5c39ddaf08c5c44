"""What the host of a plot sends, and when."""

import json

import explorer
from explorer.ui.kit.host import BokehHost


def test_a_shown_panel_sends_its_plot_unasked_and_then_every_change(monkeypatch):
    sent = []
    monkeypatch.setattr(BokehHost, "_library_sent", False)
    monkeypatch.setattr(BokehHost, "send", lambda _, message, data: sent.append((message, data[0])))
    panel = explorer.explore("pig", chance="manual")
    panel.timeline.play("roll")
    assert sent == []
    for _ in range(2):
        panel._repr_mimebundle_()
    assert [message["t"] for message, _ in sent] == ["lib", "doc"]
    assert json.loads(sent[1][1])["roots"]
    for move in ("4", "hold"):
        panel.timeline.play(move)
    assert sent[2][0] == {"t": "patch", "number": sent[1][0]["number"] + 1}
    assert b"Red: 4" in sent[-1][1]

    sent.clear()
    explorer.explore("kuhn")._repr_mimebundle_()
    assert [message["t"] for message, _ in sent] == ["doc"]
