from chaos import HARMS, Ordeal


def test_kills_lose_nothing_while_eight_people_work(tmp_path):
    rounds = [("import", "worker"), ("extend", "server"), ("retrain", "worker"), ("repair", "server")]
    counts = Ordeal(tmp_path, 0, items=1500, batch=1500, pause=0.4).run(rounds)
    assert {harm: counts[harm] for harm in HARMS if counts[harm]} == {}
    assert min(counts[f"{what} acknowledged"] for what in ("decisions", "labels")) > 0
