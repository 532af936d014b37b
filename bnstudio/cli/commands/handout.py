"""Write a file's questions as a handout, or as its answer key."""

import argparse
from dataclasses import replace
from pathlib import Path

from bnstudio.classroom.practice.generating import generate
from bnstudio.classroom.practice.handout import handout_blocks, with_some_exercises
from bnstudio.cli.common import notify, print_json, read_project, ticking
from bnstudio.drawing.publish import publish


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument(
        "-o", "--out", type=Path, required=True, help=".pdf, .html, .md, .tex or .txt"
    )
    parser.add_argument("--answers", action="store_true", help="write the answer key")
    parser.add_argument("--fractions", action="store_true", help="work in exact fractions")
    parser.add_argument(
        "--generate", type=int, metavar="N", help="make up N questions, in place of the file's"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for made-up questions")


def run(options: argparse.Namespace) -> int:

    project = read_project(options)
    if options.generate is not None:
        project = replace(
            project, exercises=tuple(generate(project.network, options.generate, options.seed))
        )
    project, notices = with_some_exercises(project, options.seed)
    with ticking() as tick:
        blocks = handout_blocks(
            project,
            answers=options.answers,
            fractions=options.fractions,
            file_name=Path(options.file).name,
            job=tick,
        )
        publish(blocks, options.out, tick)
    notify(notices)
    if len(project.exercises) < (options.generate or 0):
        notify([f"This network gives only {len(project.exercises)} different questions."])
    if options.json:
        print_json({"written": str(options.out), "questions": len(project.exercises)})
    return 0
