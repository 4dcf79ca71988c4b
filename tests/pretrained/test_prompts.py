"""Choosing a language token, among tokens spelled as OPUS-MT and MADLAD-400 spell theirs."""

import json
from pathlib import Path

import pytest

pytest.importorskip("ctranslate2")

from nmtkit.errors import NmtkitError
from nmtkit.models.pretrained.hub import open_repository
from nmtkit.models.pretrained.prompts import choose_marian_prompt, find_closest_locale

CHINESE = "cmn yue_Hant cmn_Hant cmn_Hans yue nan"
ROMANCE = "pt_PT fr_CA pt_BR es_MX fr es pt ca"
SLAVIC = "srp srp_Latn srp_Cyrl bos_Cyrl bos_Latn hrv hbs slv"


def closest(codes, **expected):
    return [(codes, wanted, code) for wanted, code in expected.items()]


@pytest.mark.parametrize(
    "codes, wanted, expected",
    [
        *closest(CHINESE, zh_TW="cmn_Hant", zh_HK="cmn_Hant", zh_Hant="cmn_Hant", yue="yue_Hant"),
        *closest(CHINESE, zh="cmn_Hans", zh_CN="cmn_Hans", zh_Hans_HK="cmn_Hans", ja=None),
        *closest("zh zh_yue zh_cn zh_tw", zh_HK="zh_tw", zh_CN="zh_cn", zh="zh"),
        *closest("zh_Latn zh zh_Hant", zh_TW="zh_Hant", zh_SG="zh", yue=None),
        *closest("cmn_Hans", zh_TW=None),
        *closest(ROMANCE, pt_BR="pt_BR", pt="pt", pt_AO="pt_PT", fr_CA="fr_CA", fr_BE="fr"),
        *closest(ROMANCE, es="es", es_419="es_MX", es_ES="es", ca_ES_valencia="ca"),
        *closest("pob por", pt_BR="pob", pt_PT="por", pt="por"),
        *closest("por pt_br", pt_BR="pt_br"),
        *closest(SLAVIC, sr="srp_Cyrl", sr_RS="srp_Cyrl", sr_ME="srp_Latn", sr_Latn="srp_Latn"),
        *closest(SLAVIC, bs_BA="bos_Latn", bs_Cyrl="bos_Cyrl", hr_HR="hrv", sh="hbs"),
        (SLAVIC, "sr_RS.UTF-8@latin", "srp_Latn"),
        *closest("hbs hbs_Cyrl", hr="hbs", bs="hbs", sr="hbs_Cyrl", sr_Latn="hbs", sl=None),
        *closest("nno nor nob", no="nob", nb="nob", nb_NO="nob", nn="nno"),
        *closest("nn no", nb="no", no="no"),
        *closest("nob", nn=None),
        *closest("ind zsm_Latn", ms="zsm_Latn", id="ind"),
        *closest("msa", id=None),
        *closest("prs pes arz ara", fa="pes", fa_AF="prs", ar="ara", ar_EG="ara", arz="arz"),
        *closest("kor_Latn kor_Hang jpn_Hira jpn", ko="kor_Hang", ja="jpn"),
        *closest("ze_zh fil heb", tl="fil", iw="heb", zh=None),
    ],
)
def test_the_closest_code_is_chosen_in_any_order(codes, wanted, expected):
    assert find_closest_locale(wanted, codes.split()) == expected
    assert find_closest_locale(wanted, reversed(codes.split())) == expected


def choose(source, target, locales, tokens=(), card=()):
    settings = {"source_lang": source, "target_lang": target}
    Path("tokenizer_config.json").write_text(json.dumps(settings))
    Path("vocab.json").write_text(json.dumps(dict.fromkeys(tokens, 0)))
    Path("README.md").write_text(f"---\nlanguage: [{', '.join(card)}]\n---\n")
    return choose_marian_prompt(open_repository(".", None), locales)


def test_a_stated_language_or_a_card_may_name_the_macrolanguage():
    assert choose("en", "no", ("en-US", "nb")) == ()
    assert choose("hbs", "eng", ("hr", "en")) == ()
    assert choose("gmq", "eng", ("nb", "en"), card=["da", "no", "gmq", "en"]) == ()
    with pytest.raises(NmtkitError, match="does not translate en,nn"):
        choose("en", "no", ("en", "nn"))


def test_a_token_whose_usual_script_is_another_is_used_with_a_warning(caplog):
    assert choose("eng", "zls", ("en", "sr-RS"), [">>srp<<"]) == (">>srp<<",)
    assert "another script" not in caplog.text
    assert choose("eng", "zls", ("en", "sr-Latn"), [">>srp<<"]) == (">>srp<<",)
    assert "another script" in caplog.text
