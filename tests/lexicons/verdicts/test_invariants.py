"""Several reviewers act, undo and redo at random, and the rules of verdicts hold after each step."""

import random
from collections import Counter

from tests.support.lexicons import entries_of, mention, record, reviewing, undo_latest
from yinyi.db.engine.transactions import writing
from yinyi.lexicons.verdicts.history import linked_ids, personal_usages, verdict_history
from yinyi.lexicons.verdicts.steps import redo, undo

SPELLINGS = {"Putin": ["普丁", "蒲亭", "普京", "普欽"], "Trump": ["川普", "特朗普", "杜林普"]}
PAIRS = [(latin, native) for latin, natives in SPELLINGS.items() for native in natives]


def act(step, chance, found):
    one, other = chance.sample(sorted(found.values(), key=lambda entry: entry.id), 2)
    usage = chance.choice(["preferred"] * 4 + ["deprecated", None])
    chance.choice(
        [
            lambda: step.decide([one.id, other.id], chance.choice(["verified", "rejected", None])),
            lambda: step.add(*chance.choice(PAIRS)),
            lambda: step.edit(one.id, one.latin, chance.choice([n for n in SPELLINGS[one.latin] if n != one.native])),
            lambda: step.note(one.id, chance.choice(["", "a", "b"])),
            lambda: step.classify(one.id, type=chance.choice(["", "person", "place"])),
            lambda: step.link(one.id, other.id, chance.random() < 0.7),
            *[lambda: step.set_usage(one.id, usage)] * 3,
            *[lambda: step.set_usage(one.id, usage, "Some One")] * 2,
        ]
    )()


def state(engine):
    with engine.connect() as connection:
        return entries_of(engine), set(personal_usages(connection)), set(linked_ids(connection))


def check_rules(engine, mined_types, found, personal, links):
    by_id = {entry.id: entry for entry in found.values()}
    marks = [(entry, entry.usage, None) for entry in found.values() if entry.usage]
    marks += [(by_id[each.entry_id], each.usage, each.person) for each in personal]
    assert {entry.status for entry, _, _ in marks} <= {"verified"}
    preferred = Counter((entry.latin, person) for entry, usage, person in marks if usage == "preferred")
    assert set(preferred.values()) <= {1}
    assert links == {(other, one) for one, other in links}
    with engine.connect() as connection:
        for entry in found.values():
            history = [each for each in verdict_history(connection, entry.id) if not (each.undone or each.person)]
            said = {each.aspect: each.value for each in history}
            assert (entry.status if entry.status in ("verified", "rejected") else None) == said.get("verdict")
            assert entry.note == said.get("note")
            assert entry.type == (said.get("type") or mined_types.get(entry.id, ""))
            if entry.status == "verified" and entry.usage != said.get("usage"):
                assert (entry.usage, said["usage"], preferred[entry.latin, None]) == (None, "preferred", 1)


def test_the_rules_hold_under_random_steps(engine):
    chance, steps = random.Random(4), []
    record(engine, [mention(*pair, chance.choice([0.3, 0.9])) for pair in PAIRS[1:-1]])
    start = before = state(engine)
    mined_types = {entry.id: entry.type for entry in start[0].values()}
    for _ in range(70):
        reviewer = chance.choice(["ann", "bo", "cy"])
        if steps and chance.random() < 0.4:
            with writing(engine) as connection:
                steps += filter(None, [chance.choice([undo, undo, redo])(connection, chance.choice(steps), reviewer)])
        else:
            with reviewing(engine, reviewer) as step:
                act(step, chance, before[0])
            steps.append(step.id)
            if chance.random() < 0.2:
                undo_latest(engine, reviewer)
                assert state(engine) == before
        check_rules(engine, mined_types, *(before := state(engine)))
    with writing(engine) as connection:
        for step in chance.sample(steps, len(steps)):
            undo(connection, step, "ann")
    assert state(engine) == start
