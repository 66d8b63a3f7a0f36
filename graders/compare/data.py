"""Turns a comparison into the JSON that docs/formats.md describes."""

from dataclasses import asdict
from typing import Any

from ..version import __version__
from .comparison import Comparison
from .courses import Course
from .findings import duels, summary
from .race import Result
from .verdict import verdict_of

FORMAT = 1


def comparison_data(comparison: Comparison) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "kit": __version__,
        "part": comparison.part.id,
        "sandboxed": comparison.sandboxed,
        "limit": round(comparison.limit, 3),
        "verdict": {label.lower(): text for label, text in verdict_of(comparison).items()},
        "courses": [_course(comparison, course) for course in comparison.courses],
        "results": [_result(comparison, result) for result in comparison.results],
        "wrong": [
            {
                "strategy": entrant.name,
                "verdict": fault.verdict,
                "message": fault.message,
                "mistake": fault.mistake,
                "counterexample": fault.counterexample and asdict(fault.counterexample),
            }
            for entrant, fault in comparison.faults.items()
        ],
    }


def _course(comparison: Comparison, course: Course) -> dict[str, Any]:
    fought = duels(comparison, course)
    return {
        "name": course.name,
        "description": course.description,
        "pairs": course.pairs,
        "words": course.words or None,
        "findings": [*summary(comparison, course), *(duel.text for duel in fought)],
        "reasons": [
            {"slower": duel.slower.name, "faster": duel.faster.name, "cause": reason.cause}
            | reason.place._asdict()
            for duel in fought
            for reason in duel.reasons
        ],
    }


def _result(comparison: Comparison, result: Result) -> dict[str, Any]:
    growth, works = comparison.growth(result), comparison.works(result)
    shares = works[max(works)].shares() if works and not result.entrant.reference else {}
    return {
        "course": result.course,
        "strategy": result.entrant.name,
        "points": list(map(asdict, result.points)),
        "verdict": result.verdict,
        "stopped_at": result.stopped_at,
        "exponent": growth and growth.exponent,
        "growth_of": growth and growth.of,
        "hottest": [p._asdict() | {"share": round(s, 3)} for p, s in list(shares.items())[:5]],
    }
