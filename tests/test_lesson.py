"""The lesson, in a terminal and in Chromium."""

import re
from itertools import combinations
from pathlib import Path

import pytest

from graders.practice.lesson import terminal as screens
from graders.practice.lesson.chapters import MAP, NEIGHBORS, WORDS, chapters
from graders.report.console import Paint
from tests.specimens import SPECIMENS
from tests.terminal import Terminal

SCENES = [(chapter, index) for chapter in chapters() for index in range(len(chapter.scenes))]


@pytest.mark.quick
def test_the_terminals_map_has_a_line_for_each_move():
    rows = MAP.split("\n")
    level = {
        frozenset(found) for row in rows for found in re.findall(r"(?=(\w{3}) -+ (\w{3}))", row)
    }
    slanted = {frozenset(pair.split()) for pair in ("cat car", "cat bat", "dog bog")}
    assert sum(map(MAP.count, "/\\|")) == len(slanted)
    moves = {frozenset((a, b)) for a, b in combinations(WORDS, 2) if b in NEIGHBORS(a)}
    assert level | slanted == moves


@pytest.mark.quick
def test_every_chapter_asks_and_each_answer_is_the_next_scenes_word():
    assert all(any(scene.quiz for scene in chapter.scenes) for chapter in chapters())
    for chapter, index in SCENES:
        if quiz := chapter.scenes[index].quiz:
            following = chapter.scenes[index + 1]
            assert quiz.answer in (following.current, *following.waiting[-1:])
            assert quiz.answer in quiz.choices


@pytest.mark.quick
def test_every_scene_fits_80_by_24_with_its_line_in_view():
    for chapter, index in SCENES:
        lines = screens._screen(chapter, index, "It is cot, not bag.", Paint(False), 24, "quit")
        assert len(lines) <= 24
        assert all(len(line) < 80 and line.isascii() for line in lines)
        assert any(line.startswith("> ") for line in lines) == bool(chapter.scenes[index].line)


def test_the_lesson_by_keys(tmp_path):
    with Terminal("learn", "bfs", cwd=tmp_path) as terminal:
        terminal.expect("Chapter 4 of 6", "queue.popleft()")
        terminal.type("     ")
        terminal.expect(
            "queue = [cot, bat, car]", "comes off the queue next?   1 bat   2 car   3 cot"
        )
        terminal.type("2")
        terminal.expect("It is cot, not car.", "[cot]")
        terminal.type("\x1b[D3")
        terminal.expect("Right. The search takes cot")
        terminal.type("nnn")
        terminal.expect("wordladder practice")
        assert (terminal.process.wait(), terminal.echoes) == (0, True)


def test_practice_offers_the_lesson_and_a_wrong_method_opens_its_chapter(tmp_path, write, cli):
    with Terminal("practice", "--part", 4, cwd=tmp_path, rows=50) as terminal:
        terminal.expect("Press b for a lesson")
        path = write("practice/part4_ladder_length.py", SPECIMENS["ladder-depth-first"].code)
        terminal.expect("misses the shortest ladder, press b")
        terminal.type("b")
        terminal.expect("Chapter 3 of 6", "q back to practice")
        terminal.type("q")
        terminal.expect("wrong-answer", "h hint")
    assert "wordladder learn route" in " ".join(cli("grade", path).out.split())


@pytest.mark.quick
def test_without_a_terminal_the_lesson_is_text(cli):
    assert cli("learn").out.count("Chapter ") == 6
    assert cli("learn", 2).out.count("Chapter ") == 1
    assert cli("learn", "heaps").is_one_line_error("Choose one of graph, dfs")


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)], ids=str)
def test_the_page_by_keyboard_alone(size, cli, page):
    cli("learn", "--html", "lesson.html")
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(Path("lesson.html").resolve().as_uri() + "#graph")
    for chapter, index in SCENES:
        scene, section = chapter.scenes[index], f"#{chapter.topic} "
        state = page.evaluate(
            """section => {
                const all = selector => [...document.querySelectorAll(section + selector)];
                const {top, bottom} = all(".frame.current")[0].getBoundingClientRect();
                return {
                    step: all("output")[0].textContent, top, bottom,
                    words: all(".node.current").map(node => node.dataset.word).join(),
                    lines: all(".source > .current").map(span => span.dataset.line).join(),
                    response: all(".frame.current .response")[0].textContent,
                };
            }""",
            section,
        )
        assert state["step"] == f"Step {index + 1} of {len(chapter.scenes)}"
        assert (state["words"], state["lines"]) == (scene.current, str(scene.line or ""))
        assert 0 <= state["top"] < state["bottom"] <= size[1]
        assert state["response"] == ("Right." if index and chapter.scenes[index - 1].quiz else "")
        quiz = scene.quiz
        page.keyboard.press(str(quiz.choices.index(quiz.answer) + 1) if quiz else "ArrowRight")
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
