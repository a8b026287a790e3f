"""scabbard.timeline. tests/hw/test_timeline.py checks what the simulators write."""

import importlib

import matplotlib.pyplot as plt
import pytest


@pytest.fixture
def timeline(scabbard):
    return importlib.import_module("scabbard.timeline")


def test_the_recorded_job_is_todays(scabbard, timeline, each_core, tmp_path):
    if each_core.choice.changes:
        pytest.skip("this core was built with other parameters")
    backend = each_core.backend
    with scabbard.open_accelerator(backend, timeline=tmp_path / "file") as accelerator:
        kem = scabbard.KEM("sable", accelerator, offload="full")
        kem.encaps(kem.keygen().public_key)
        kem.keygen()
        job = timeline.last_job(tmp_path / "file")
        assert job.cycles == kem.last_cycles
    assert [piece.name for piece in job.tracks["engine"]] == [kem.engine]
    assert job == timeline.recorded(backend), "run `make record-timelines`"


def test_each_slice_is_drawn_where_it_was(timeline):
    plt.switch_backend("agg")
    jobs = {backend: timeline.recorded(backend) for backend in ("sim", "sim-fast")}
    figure = timeline.plot(jobs)
    plt.close(figure)
    assert figure.axes[0].get_xlim() == figure.axes[1].get_xlim()
    for axes, job in zip(figure.axes, jobs.values(), strict=True):
        assert [label.get_text() for label in axes.get_yticklabels()] == list(job.tracks)
        for bars, pieces in zip(axes.collections, job.tracks.values(), strict=True):
            boxes = [path.get_extents() for path in bars.get_paths()]
            assert [(box.x0, box.width) for box in boxes] == [(p.start, p.cycles) for p in pieces]


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"traceEvents": []}', '{"traceEvents": [1]}'])
def test_another_file_is_refused(timeline, text, tmp_path):
    (tmp_path / "file").write_text(text)
    with pytest.raises(ValueError, match="is not a simulated core's timeline"):
        timeline.last_job(tmp_path / "file")
