"""Recognises English with PocketSphinx: 16 kHz mono 16-bit audio in, and Vosk's JSON out."""

import json
import sys
from itertools import count

from pocketsphinx import Decoder, Endpointer

endpointer = Endpointer()
# A second pass would hold up each final result for half a second.
decoder = Decoder(samprate=endpointer.sample_rate, fwdflat=False, bestpath=False, loglevel="FATAL")


def write(kind, **more):
    guess = decoder.hyp()
    print(json.dumps({kind: guess.hypstr if guess else "", **more}), flush=True)


def end_utterance():
    decoder.end_utt()
    words = [one for one in decoder.seg() or () if one.word[0] not in "<["]  # not silence or noise
    write("text", ends=[round(endpointer.speech_start + one.end_frame / 100, 2) for one in words])


for number in count():
    frame = sys.stdin.buffer.read(endpointer.frame_bytes)
    was_speaking = endpointer.in_speech
    if len(frame) < endpointer.frame_bytes:
        if was_speaking:
            end_utterance()
        break
    if speech := endpointer.process(frame):
        if not was_speaking:
            decoder.start_utt()
        decoder.process_raw(speech)
        if not endpointer.in_speech:
            end_utterance()
        elif number % 4 == 0:
            write("partial")
