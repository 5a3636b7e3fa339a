import numpy as np
import pytest

from ropo_dos.games.caribstud.table import sounds as stud_sounds
from ropo_dos.games.rodeo import sounds
from ropo_dos.games.rodeo.model.rules import RATES, hand_name
from ropo_dos.hosts.media import write_wav
from ropo_dos.pc import synth
from ropo_dos.pc.speaker import SILENCE, Speaker
from ropo_dos.pc.timer import TICK_HZ, TIMER_HZ, Ticker, divisor_for
from ropo_dos.pc.tunes import Tone, duration, tones
from tests.support.sound import notes, pitch, read_wav


def test_pitch_is_the_clock_over_a_whole_divisor():
    assert round(TIMER_HZ / divisor_for(5000)) == 5013


@pytest.mark.parametrize("rate", [44_100, 48_000])
@pytest.mark.parametrize("divisor", [238, 1491, 2711, 9108])
def test_pitch_at_either_rate(rate, divisor):
    samples = synth.render([Tone(divisor, 0.5)], rate)
    assert pitch(samples, rate) == pytest.approx(TIMER_HZ / divisor, rel=0.001)


def test_pitch_and_time_in_a_wav(tmp_path):
    write_wav(tmp_path / "a.wav", [(18, "T120 O2 A4")], 91)
    samples, rate = read_wav(tmp_path / "a.wav")
    (note,) = notes(samples, rate)
    assert pitch(note, rate) == pytest.approx(TIMER_HZ / 2711, rel=0.001)
    assert len(note) / rate == pytest.approx(0.5 * 7 / 8, abs=0.005)
    assert np.flatnonzero(samples)[0] / rate == pytest.approx(18 / TICK_HZ, abs=0.001)
    assert len(samples) == round(91 / TICK_HZ * rate)


def test_a_tune_that_is_cut_off_fades_and_leaves_silence(tmp_path):
    write_wav(tmp_path / "a.wav", [(0, "O2 A1"), (5, "")], 40)
    samples, rate = read_wav(tmp_path / "a.wav")
    end = round(5 / TICK_HZ * rate)
    assert np.abs(samples[end - 4 : end]).max() < 100
    assert np.abs(samples[end - 400 : end]).max() > 5000
    assert not samples[end:].any()


@pytest.mark.parametrize("divisor", [300, 2711, 20_000])
def test_no_pop_and_no_clipping(divisor):
    samples = synth.render([Tone(divisor, 0.2)], 48_000).astype(int)
    assert np.abs(samples[[0, 1, -2, -1]]).max() < 20
    assert abs(samples.mean()) < 100
    assert 3000 < np.abs(samples).max() < 30_000


def test_band_limited_and_filtered_like_a_small_cone():
    rate, tone = 44_100, TIMER_HZ / 400
    samples = synth.render([Tone(400, 1)], rate)
    spectrum = np.abs(np.fft.rfft(samples * np.blackman(rate)))
    harmonics = np.abs((np.arange(len(spectrum)) / tone) % 2 - 1) * tone < 30
    assert spectrum[~harmonics].max() < spectrum.max() / 3000
    expected = (1 + (tone / 4300) ** 6) ** 0.5 / (1 + (3 * tone / 4300) ** 6) ** 0.5 / 3
    assert spectrum[round(3 * tone)] / spectrum.max() == pytest.approx(expected, rel=0.1)


def test_play_notation():
    assert tones("T120 O2 A4") == (Tone(2711, 0.4375), Tone(0, 0.0625))
    assert tones("ML O2 L8 A. P4") == (Tone(2711, 0.375), Tone(0, 0.5))
    assert tones("O2 A#") == tones("O2 B-") == tones("N35") == tones("o3 < a+")
    for bad in ("H", "T9 A", "O7 A", "L A"):
        with pytest.raises(ValueError, match="PLAY"):
            tones(bad)


def test_every_tune_parses():
    values = [sounds.TUNES, *(v for name, v in vars(stud_sounds).items() if name.isupper())]
    tunes = [t for v in values for t in (v.values() if isinstance(v, dict) else [v]) if t]
    assert len(tunes) > 30
    assert all(duration(tune) > 0 for tune in tunes)


def test_a_tune_that_was_heard_is_hertz_and_ticks():
    assert tones("440x2 0x1") == ((2711, 2 / TICK_HZ), (0, 1 / TICK_HZ))


def test_fanfares_grow_with_the_hand_and_end_before_the_next_card():
    lengths = [duration(sounds.TUNES[hand_name(hand)]) for hand in sorted(RATES)]
    assert lengths == sorted(set(lengths))
    assert lengths[-1] < 18 / TICK_HZ


@pytest.mark.parametrize("hertz", [30, 60, 144])
def test_ticks_do_not_drift_at_any_frame_rate(hertz):
    ticker = Ticker(5.0)
    assert sum(ticker.due(5 + frame / hertz, 2) for frame in range(3600 * hertz + 1)) == 65_543


def test_a_stall_brings_no_burst():
    ticker = Ticker(0)
    assert [ticker.due(now, 2) for now in (0.06, 3600.0, 3600.001)] == [1, 1, 0]


def test_switching_the_speaker_off_stops_the_tune_and_refuses_the_next():
    speaker = Speaker()
    speaker.switch(False)
    speaker.play("O2 A")
    assert [speaker.take(), speaker.take()] == [SILENCE, None]
