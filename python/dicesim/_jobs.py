"""Running the engine so that Python stays alive.

Python handles a signal only on its main thread, between bytecodes. So the engine works on another
thread, without the GIL, while the caller's thread waits, shows progress, and takes Ctrl-C.
"""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from typing import TypeVar

from . import _engine
from ._errors import engine_errors
from ._progress import meter_for

_T = TypeVar("_T")
_POLL_SECONDS = 0.2
_log = logging.getLogger("dicesim")


class Job:
    def __init__(
        self, spelling: _engine.Spelling, options: Mapping[str, bytes], progress: object = None
    ) -> None:
        self.notes: list[str] = []
        self._spelling = spelling
        self._meter = meter_for(progress)
        with engine_errors(spelling):
            self._control = _engine.Control(options)

    def note(self, text: str) -> None:
        self._meter.clear()
        self.notes.append(text)
        _log.warning("dicesim: %s", text)

    def run(self, work: Callable[[_engine.Control], _T], *, keeps_part: bool = False) -> _T:
        """With `keeps_part`, the first KeyboardInterrupt only makes the work return early."""
        outcome: Future[_T] = Future()

        def work_and_report() -> None:
            try:
                if outcome.set_running_or_notify_cancel():
                    outcome.set_result(work(self._control))
            except BaseException as error:
                outcome.set_exception(error)

        try:
            threading.Thread(target=work_and_report, name="dicesim").start()
            self._watch(outcome)
        except BaseException as error:
            self._control.stop()
            if outcome.cancel():
                raise
            wait([outcome])  # it saves its checkpoint first
            if not (keeps_part and isinstance(error, KeyboardInterrupt)):
                raise
        finally:
            self._meter.clear()
            self._pass_on_notes()
        with engine_errors(self._spelling):
            return outcome.result()

    def _watch(self, outcome: Future[_T]) -> None:
        start = time.monotonic()
        while not wait([outcome], _POLL_SECONDS).done:
            self._pass_on_notes()
            self._meter.update(self._control.progress(), time.monotonic() - start)
        if outcome.exception() is None:
            self._meter.finish(self._control.progress(), time.monotonic() - start)

    def _pass_on_notes(self) -> None:
        for found in self._control.take_notes():
            self.note(self._spelling.text(found))
