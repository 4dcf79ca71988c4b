"""The routes of LibreTranslate's API, and of as much of DeepL's as its clients need."""

import asyncio
from typing import Any, cast

from aiohttp import web

from nmtkit import __version__
from nmtkit.server.http import Guard, Refusal, listen
from nmtkit.server.inventory import Inventory
from nmtkit.server.messages import Markup, Query
from nmtkit.server.service import MAX_CHARACTERS, TranslationService
from nmtkit.text.languages import name_locale, to_base_code

_NO_QUOTA = 10**12  # characters, as DeepL itself says it
_DEEPL_TARGETS = {"en": ("en-GB", "en-US"), "pt": ("pt-PT",)}  # its clients refuse the plain codes
_LONGEST_SETTING = 1000  # characters; each text of a request carries a copy


def serve(
    inventory: Inventory, host: str, port: int, key: str, max_bytes: int, threads: int
) -> None:
    """Serve both APIs for an inventory's pairs, until a signal stops that."""

    async def run() -> None:
        service, guard = TranslationService(inventory, max_bytes, threads), Guard(host, key)
        apis = LibreTranslateApi(service, guard), DeepLApi(service, guard)
        async with service.run():
            await listen([route for api in apis for route in api.list_routes()], guard, host, port)

    asyncio.run(run())


def _build_constant_route(path: str, content: object) -> web.RouteDef:
    async def answer(request: web.Request) -> web.Response:
        return web.json_response(content)

    return web.get(path, answer)


class LibreTranslateApi:
    """LibreTranslate's API. Its list of languages needs no key, since Weblate sends none."""

    def __init__(self, service: TranslationService, guard: Guard) -> None:
        self._service, self._guard = service, guard

    def list_routes(self) -> list[web.RouteDef]:
        # Dialect takes a server only if its specification has this title.
        about = {"title": "LibreTranslate", "version": __version__, "description": "nmtkit"}
        return [
            web.post("/translate", self._translate),
            web.post("/detect", self._detect),
            web.post("/suggest", self._suggest),
            web.get("/languages", self._list_languages),
            web.post("/languages", self._list_languages),
            web.get("/frontend/settings", self._describe_settings),
            _build_constant_route("/health", {"status": "ok"}),
            _build_constant_route("/spec", {"swagger": "2.0", "info": about, "paths": {}}),
        ]

    async def _translate(self, request: web.Request) -> web.Response:
        fields = await self._guard.read_fields(request)
        markup = cast(Markup, fields.get_choice("format", ("text", "html")))
        queries = [Query(text, markup) for text in fields.list_texts("q")]
        source = fields.get_text("source", "auto")
        found = await self._service.translate(
            queries, "" if source == "auto" else source, fields.get_text("target")
        )
        names = ["translatedText", "detectedLanguage", "quality", "origin", "issues"]
        names += ["alternatives"] if fields.get("alternatives") not in (None, 0, "0", "") else []
        rows: list[dict[str, Any]] = [
            {
                "translatedText": answer.text,
                "detectedLanguage": {"language": language.code, "confidence": language.confidence},
                "alternatives": [],
                **answer.describe(),
            }
            for language, answer in found
        ]
        if isinstance(fields.get("q"), list):
            return web.json_response({name: [row[name] for row in rows] for name in names})
        return web.json_response({name: rows[0][name] for name in names})

    async def _detect(self, request: web.Request) -> web.Response:
        fields = await self._guard.read_fields(request)
        code, confidence = await self._service.detect("\n".join(fields.list_texts("q")))
        return web.json_response([{"language": code, "confidence": confidence}])

    async def _suggest(self, request: web.Request) -> web.Response:
        if not self._guard.has_key:
            raise Refusal(403, "only a server that has an API key takes suggestions")
        fields = await self._guard.read_fields(request)
        await self._service.suggest(*map(fields.get_text, ("q", "s", "source", "target")))
        return web.json_response({"success": True})

    async def _list_languages(self, request: web.Request) -> web.Response:
        targets = self._service.list_targets()
        return web.json_response(
            [
                {"code": code, "name": name_locale(code), "targets": targets[code]}
                for code in targets
            ]
        )

    async def _describe_settings(self, request: web.Request) -> web.Response:
        source, targets = next(iter(self._service.list_targets().items()))
        sides = {"source": source, "target": targets[0]}
        return web.json_response(
            {
                **dict.fromkeys(("apiKeys", "keyRequired", "suggestions"), self._guard.has_key),
                "charLimit": MAX_CHARACTERS,
                "frontendTimeout": 500,
                "filesTranslation": False,
                "supportedFilesFormat": [],
                "language": {
                    side: {"code": c, "name": name_locale(c)} for side, c in sides.items()
                },
            }
        )


class DeepLApi:
    """DeepL's API for text. It offers no glossaries, since the server applies its own."""

    def __init__(self, service: TranslationService, guard: Guard) -> None:
        self._service, self._guard = service, guard

    def list_routes(self) -> list[web.RouteDef]:
        reading = {"/v2/languages": self._list_languages, "/v2/usage": self._report_usage}
        return [
            web.post("/v2/translate", self._translate),
            *(
                add(path, handler)
                for path, handler in reading.items()
                for add in (web.get, web.post)
            ),
            web.get("/v3/languages", self._list_languages_by_resource),
            _build_constant_route("/v2/glossary-language-pairs", {"supported_languages": []}),
            _build_constant_route("/v2/glossaries", {"glossaries": []}),
            _build_constant_route("/v3/glossaries", {"glossaries": []}),
        ]

    async def _translate(self, request: web.Request) -> web.Response:
        fields = await self._guard.read_fields(request)
        if fields.get("glossary_id"):
            raise Refusal(400, "there is no such glossary; the server applies its own")
        markup = cast(Markup, fields.get_choice("tag_handling", ("text", "xml", "html")))
        names = ",".join(fields.list_texts("ignore_tags", is_required=False)).replace(",", " ")
        if len(names) > _LONGEST_SETTING:
            raise Refusal(400, f"ignore_tags has at most {_LONGEST_SETTING:,} characters")
        kept = tuple(names.split()) if markup != "text" else ()
        context = fields.get_text("context", "")[:_LONGEST_SETTING]
        queries = [Query(text, markup, kept, context) for text in fields.list_texts("text")]
        source, target = fields.get_text("source_lang", ""), fields.get_text("target_lang")
        found = await self._service.translate(queries, source, target)
        translations = [
            {
                "detected_source_language": to_base_code(language.code).upper(),
                "text": answer.text,
                "billed_characters": len(query.text),
                **answer.describe(),
            }
            for query, (language, answer) in zip(queries, found, strict=True)
        ]
        return web.json_response({"translations": translations})

    def _list_codes(self) -> tuple[list[str], list[str]]:
        """List the codes of the sources, and those of the targets."""
        served = self._service.list_targets()
        sources = [
            code for source in served if served[source] for code in (source, to_base_code(source))
        ]
        targets = [code for codes in served.values() for code in codes]
        targets += [regional for code in targets for regional in _DEEPL_TARGETS.get(code, ())]
        return list(dict.fromkeys(sources)), list(dict.fromkeys(targets))

    async def _list_languages(self, request: web.Request) -> web.Response:
        fields = await self._guard.read_fields(request)
        sources, targets = self._list_codes()
        is_target = fields.get_choice("type", ("source", "target")) == "target"
        more = {"supports_formality": False} if is_target else {}
        codes = targets if is_target else sources
        return web.json_response(
            [{"language": code.upper(), "name": name_locale(code), **more} for code in codes]
        )

    async def _list_languages_by_resource(self, request: web.Request) -> web.Response:
        fields = await self._guard.read_fields(request)
        if fields.get_text("resource", "translate_text") != "translate_text":
            return web.json_response([])
        sources, targets = self._list_codes()
        return web.json_response(
            [
                {
                    "lang": code,
                    "name": name_locale(code),
                    "usable_as_source": code in sources,
                    "usable_as_target": code in targets,
                    "features": {},
                }
                for code in dict.fromkeys(sources + targets)
            ]
        )

    async def _report_usage(self, request: web.Request) -> web.Response:
        await self._guard.read_fields(request)
        count = self._service.characters
        return web.json_response({"character_count": count, "character_limit": _NO_QUOTA})
