"""Runs every `console` example in the README and the docs, and compares what it prints."""

import re
import subprocess

import pytest
from conftest import HERE, ROOT, run

PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if "```console" in page.read_text()]


def examples(text):
    """Each command with the output that is shown below it. A final backslash continues a command."""
    for block in re.findall(r"^```console\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        assert block.startswith("$ "), block
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            yield re.split(r"(?<!\\)\n", example, maxsplit=1)


def matches(shown, printed):
    """A line that holds only an ellipsis stands for any lines. A final line end is optional."""
    pattern = "".join(r"(?:.*\n)*" if line.strip() == "…" else re.escape(line) + "\n" for line in shown.splitlines())
    return re.fullmatch(pattern, printed.removesuffix("\n") + "\n" if printed else "") is not None


def write_programs(folder):
    """The docs' `main.cpp` and `./a.out` solve steps in 32 bits. `class` has three students' programs."""
    right = (HERE / "programs/steps.c").read_text()
    overflowing = (HERE / "programs/overflow.cpp").read_text()
    (folder / "main.cpp").write_text(overflowing)
    run("gcc", "-O2", "-fwrapv", "-Dint32_overflow=1", HERE / "programs/steps.c", "-o", folder / "a.out")
    (folder / "class").mkdir()
    for name, code in {"a.c": right, "b.cpp": overflowing, "c.py": "print("}.items():
        (folder / "class" / name).write_text(code)


def without_usage(text):
    """Times and amounts of memory differ from run to run, and so does their padding."""
    return re.sub(r" *\d+\.\d{3} s,? +\d+ MiB", " USAGE", text)


def test_the_comparison_can_fail():
    assert matches("a\n  …\nz\n", "a\nb\nc\nz")
    assert not matches("a\n…\nz\n", "a\nb\n")
    assert not matches("", "unexpected\n")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_print_what_they_show(page, service, tmp_path):
    write_programs(tmp_path)
    for command, shown in examples(page.read_text()):
        local = command.replace("localhost:8080", service.removeprefix("http://"))
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "stdin": subprocess.DEVNULL}
        done = subprocess.run(["bash", "-c", local], cwd=tmp_path, text=True, timeout=120, check=False, **options)
        assert matches(without_usage(shown), without_usage(done.stdout)), f"$ {command}\n{done.stdout}"
