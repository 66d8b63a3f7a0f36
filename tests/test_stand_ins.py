"""Tests that the kit's imitations of LeetCode's libraries agree with the real packages.

The environment variable REAL_LIBRARIES names a folder that holds the packages. `.ci/run` fills one.
"""

import os
import subprocess
from pathlib import Path

import pytest

from tests.conftest import ROOT

LANGUAGES = ROOT / "graders" / "languages"
LIBRARIES = Path(os.environ.get("REAL_LIBRARIES", ""))
pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(not (LIBRARIES.name or os.environ.get("CI")), reason="set REAL_LIBRARIES"),
]
USES_PAIR = """import javafx.util.Pair;
class Check { public static void main(String[] arguments) {
    Object[] values = {null, "cat", 7};
    for (Object key : values) for (Object value : values) {
        var pair = new Pair<>(key, value);
        System.out.println(pair + " " + pair.getKey() + pair.getValue() + pair.hashCode());
        System.out.println(pair.equals(new Pair<>("cat", 7)) + " " + pair.equals(null));
        System.out.println(pair instanceof java.io.Serializable);
    }
    System.out.println(Pair.class.getMethods().length);
} }"""


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_stack_queues_and_heaps_agree_with_datastructures_js():
    stand_ins = LANGUAGES / "javascript" / "harness" / "leetcode.cjs"
    script = Path(__file__).with_name("stand_ins.cjs")
    assert output_of("node", script, stand_ins, LIBRARIES / "node_modules") == "9 classes agree\n"


def test_pair_agrees_with_javafx(write, tmp_path):
    output_of("javac", "-d", tmp_path, LANGUAGES / "java/harness/javafx/util/Pair.java")
    real = LIBRARIES / "usr" / "share" / "java" / "javafx-base.jar"
    own, theirs = (
        output_of("java", "-cp", classes, write("Check.java", USES_PAIR))
        for classes in (tmp_path, real)
    )
    assert own == theirs
