"""A server whose every answer is held to its OpenAPI description."""
import json
import re

from program import ROOT, require_module
from server import Server

jsonschema = require_module("jsonschema")
DESCRIPTION = json.loads((ROOT / "app/server/openapi.json").read_text())


def resolved(part):
    """With references followed, allOf merged, and no field allowed that is not described."""
    if isinstance(part, list):
        return [resolved(each) for each in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        _, _, kind, name = part["$ref"].split("/")
        return resolved(DESCRIPTION["components"][kind][name])
    part = {name: resolved(value) for name, value in part.items()}
    if "allOf" in part:
        first, second = part["allOf"]
        return first | {"properties": first["properties"] | second["properties"],
                        "required": first["required"] + second["required"]}
    return part | {"additionalProperties": False} if "properties" in part and "type" in part else part


PATHS = resolved(DESCRIPTION["paths"])
EVENT = resolved(DESCRIPTION["components"]["schemas"]["Event"])


def validate(value, schema):
    jsonschema.Draft202012Validator(schema).validate(value)


class DescribedServer(Server):
    def __init__(self, *words, **more):
        super().__init__(*words, **more)
        self.operations_seen = set()

    def fetch(self, method, path, body=None, headers={}):
        response = super().fetch(method, path, body, headers)
        for pattern, methods in PATHS.items():
            if re.fullmatch(re.sub("{.*?}", "[^/]+", pattern), path.partition("?")[0]) and method.lower() in methods:
                self.check(methods[method.lower()], body, response)
        return response

    def check(self, operation, body, response):
        answers = operation["responses"]
        described = answers.get(str(response.status))
        assert described or str(response.status) in answers["default"]["description"], response.status
        kind = response.headers.get_content_type()
        schema = (described or answers["default"])["content"][kind]["schema"]
        for part in response.body.splitlines() if kind == "application/x-ndjson" else [response.body]:
            validate(json.loads(part) if kind.endswith("json") else part.decode(), schema)
        if response.status < 300:
            self.operations_seen.add(operation["operationId"])
            if body:
                validate(json.loads(body), operation["requestBody"]["content"]["application/json"]["schema"])
