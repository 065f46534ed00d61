"""A computer player for the worker's tests; its level says how it behaves."""

import os
import time


def choose_move(question, control):
    if question.level == "wait":
        control.report("waiting")
        control.stop.wait(60)
    elif question.level == "hang":
        control.report("hanging")
        time.sleep(60)
    elif question.level == "die":
        os._exit(1)
    elif question.level == "fail":
        raise ValueError("no idea")
    return question.level
