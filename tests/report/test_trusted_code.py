import re
from pathlib import Path

from pacproof.report.trusted_code import trusted_data
from pacproof.runtime.files import PACKAGE


def test_every_printer_that_a_replay_imports_is_listed_for_it():
    listed = {file for part in trusted_data()["parts"][:3] for file in part["files"]}
    sources = "".join(Path(PACKAGE, file).read_text(encoding="utf-8") for file in listed)
    printers = re.findall(r"^from pacproof\.syntax\.printers\.(\w+) import", sources, re.MULTILINE)
    assert {f"syntax/printers/{name}.py" for name in printers} <= listed
