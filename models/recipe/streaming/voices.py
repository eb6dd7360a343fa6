"""Text-to-speech voices. Kokoro's other voices are reserved for evaluation."""

import json
import subprocess
import tempfile
from pathlib import Path
from random import Random

import numpy as np
import onnxruntime
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from piper.phonemize_espeak import EspeakPhonemizer

RATE = 16000
_KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
_ENGLISH = "af_alloy af_aoede af_jessica af_nova af_sky am_echo am_fenrir am_santa bf_isabella bm_fable"
_ACCENTED = ("ef_dora", "em_santa", "ff_siwis", "im_nicola", "j", "p", "z")
_PIPER = ["en_US/john/medium/en_US-john-medium", "en_US/ljspeech/medium/en_US-ljspeech-medium"]
_ESPEAK = EspeakPhonemizer()


def _session(path: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options)


def _phonemes(text: str, language: str) -> str:
    return " ".join("".join(sentence) for sentence in _ESPEAK.phonemize(language, text))


class Kokoro:
    """Each `speaker` number is a blend of three voices at its own pace."""

    def __init__(self, voices: Path) -> None:
        if not any(voices.glob("*.bin")):
            raise FileNotFoundError(f"{voices} holds none of Kokoro's voices")
        self.network = _session(hf_hub_download(_KOKORO, "onnx/model.onnx"))
        self.ids = json.loads(Path(hf_hub_download(_KOKORO, "tokenizer.json")).read_text())["model"]["vocab"]
        self.english = [voices / f"{name}.bin" for name in _ENGLISH.split()]
        self.accented = sorted(path for path in voices.glob("*.bin") if path.name.startswith(_ACCENTED))

    def speak(self, text: str, speaker: int, language: str = "") -> NDArray[np.float32]:
        random = Random(speaker)
        language = language or random.choice(["en-us"] * 4 + ["en"])
        tokens = [self.ids[symbol] for symbol in _phonemes(text, language) if symbol in self.ids]
        blend = [*random.sample(self.english, 2), random.choice(self.accented)]
        first, accent = random.uniform(-0.2, 1.2), random.choice([0, 0.2, 0.4, 0.7])
        weights = np.array([first * (1 - accent), (1 - first) * (1 - accent), accent], np.float32)
        style = weights @ np.stack([np.fromfile(path, np.float32).reshape(-1, 256)[len(tokens)] for path in blend])
        speed = np.array([random.uniform(0.9, 1.3)], np.float32)
        inputs = {"input_ids": np.array([[0, *tokens, 0]]), "style": style[None], "speed": speed}
        return np.asarray(soxr.resample(self.network.run(None, inputs)[0].ravel(), 24000, RATE))


class Piper:
    def __init__(self) -> None:
        paths = [f"en/{voice}.onnx" for voice in _PIPER]
        self.networks = [_session(hf_hub_download("rhasspy/piper-voices", path)) for path in paths]
        settings = [Path(hf_hub_download("rhasspy/piper-voices", f"{path}.json")) for path in paths]
        self.ids = [json.loads(path.read_text())["phoneme_id_map"] for path in settings]

    def speak(self, text: str, speaker: int, language: str = "en-us") -> NDArray[np.float32]:
        network, ids = self.networks[speaker % len(_PIPER)], self.ids[speaker % len(_PIPER)]
        symbols = "^_" + "".join(f"{symbol}_" for symbol in _phonemes(text, language) if symbol in ids) + "$"
        inputs = {
            "input": np.array([[ids[symbol][0] for symbol in symbols]]),
            "input_lengths": np.array([len(symbols)]),
            "scales": np.array([0.667, Random(speaker).uniform(0.8, 1.15), 0.9], np.float32),
        }
        return np.asarray(soxr.resample(network.run(None, inputs)[0].ravel(), 22050, RATE))


class Flite:
    """Less natural than the others, but four more throats at almost no cost."""

    def speak(self, text: str, speaker: int) -> NDArray[np.float32]:
        voice = ["awb", "rms", "slt", "kal16"][speaker % 4]
        pace = f"duration_stretch={Random(speaker).uniform(0.8, 1.15)}"
        with tempfile.NamedTemporaryFile(suffix=".wav") as file:
            subprocess.run(["flite", "-voice", voice, "--setf", pace, "-t", text, "-o", file.name], check=True)
            return np.asarray(soundfile.read(file.name, dtype="float32")[0])
