"""Words for players live in render/. The host and the engine hold only keys and operators' text."""

import ast
import re
from pathlib import Path

from bot.host.clocks import sleeper

ROOT = Path(__file__).parents[3]
FOR_OPERATORS = {
    "Unverified", "MalformedAction", "ValueError", "TypeError", "AssertionError", "RuntimeError",
}  # fmt: skip
OPERATORS_FILES = ("engine/export.py", "engine/*/facts.py")
"""What `starhost verify` and `starhost simulate` print."""
READERS = "bot/host/commands/typed/*.py"
"""They list the words that people may type."""
LOGGED = {sleeper.CLOCKS_STOP, sleeper.CLOCKS_RUN}
WORDING = {"tr", "trn", "Phrase"}
SENTENCE = re.compile(r"[A-Z][a-z']* [a-z]+|[a-z]+ [a-z]+ [a-z]+ [a-z]+|[a-z] [a-z]+[.!?]$")


def _is_exempt(node):
    """Docstrings, assertions, the log and errors that only an operator or a programmer meets."""
    if isinstance(node, ast.Call):
        called = ast.unparse(node.func)
        return called.startswith("log.") or called in FOR_OPERATORS
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or isinstance(node, ast.Assert)


def words_in(node):
    if isinstance(node, ast.Call) and ast.unparse(node.func) in WORDING:
        yield ast.unparse(node)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield from [node.value] if SENTENCE.search(node.value) else []
    elif not _is_exempt(node):
        for child in ast.iter_child_nodes(node):
            yield from words_in(child)


def test_the_search_finds_sentences_however_they_are_written():
    source = '''
"""A docstring is no matter."""
log.warning("Nor is the log")
raise Refused(f"{name} has no seat.")
label = tr("Join")
news.append("The table " + verb)
'''
    assert list(words_in(ast.parse(source))) == [" has no seat.", "tr('Join')", "The table "]


def test_no_sentence_for_players_is_in_the_host_or_the_engine():
    files = [*ROOT.glob("bot/host/**/*.py"), *ROOT.glob("engine/**/*.py")]
    files = [path for path in files if not any(map(path.match, OPERATORS_FILES))]
    ledgers = "".join(path.read_text("utf-8") for path in ROOT.glob("render/*/ledger.py"))
    keys = set(re.findall(r'Phrase\("(Ministry \w+)"\)', ledgers))  # hashed, and worded there
    found = [
        f"{path.relative_to(ROOT)}: {words}"
        for path in files
        for words in words_in(ast.parse(path.read_text("utf-8")))
        if words not in keys | LOGGED
        and not (path.match(READERS) and re.fullmatch(r"[\w |']+", words))
    ]
    assert files
    assert not found, "\n".join(found)
