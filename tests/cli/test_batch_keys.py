import json

import pytest


@pytest.fixture
def batch(pacproof, tmp_path):
    def command(*lines):
        (tmp_path / "b.jsonl").write_text("\n".join(lines))
        return pacproof("prove", "--batch", tmp_path / "b.jsonl", "--jobs", 1)

    return command


@pytest.mark.parametrize(
    ("meant", "keys"),
    [
        ("assume", "Assume assumes assumptions asume assumtions given hypotheses hyps assume2"),
        ("vars", "var VARS variables varaibles vras kinds let"),
        ("claim", "Claim claims cliam clam goal statement"),
        ("id", "ID _id identifier"),
    ],
)
def test_a_key_that_is_nearly_known_gets_a_warning_with_its_line(batch, meant, keys):
    claim = {} if meant == "claim" else {"claim": "1 < 2"}
    run = batch(*(json.dumps({**claim, key: []}) for key in keys.split()))
    assert run.err.splitlines() == [
        f'warning: line {line}: the key "{key}" is ignored: did you mean "{meant}"?'
        for line, key in enumerate(keys.split(), 1)
    ]
    assert run.code == (2 if meant == "claim" else 0)


def test_hypotheses_under_a_second_key_get_a_warning(batch):
    assert '"given"' in batch('{"claim": "x > 0", "assume": ["x > 1"], "given": ["x > 2"]}').err


def test_other_keys_are_ignored_in_silence(batch):
    keys = (
        "expect expected topic why witness origin note notes url name title source comment tags "
        "class value values label type kind uid idx index answer author version verdict statement "
        "description category difficulty reference params args issue lemma section line file"
    )
    run = batch(json.dumps({"claim": "1 < 2", **dict.fromkeys(keys.split(), "")}))
    assert (run.code, run.err) == (0, "")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"claim": "1 > 2", "claim": "1 < 2"}', '"claim" is given twice'),
        ('{"claim": "x > 0", "assume": ["x > 1"], "assume": []}', '"assume" is given twice'),
        ('{"claim": "n^2 >= n", "vars": {"n": "real", "n": "int"}}', "declares n twice"),
        ('{"claim": "1 < 2", "claim": "1 < 2", "note": "a", "note": "b"}', ""),
    ],
)
def test_two_values_for_one_key_get_no_verdict(batch, line, message):
    run = batch(line)
    assert run.code == (2 if message else 0)
    assert message in json.loads(run.out).get("message", "")
