"""Runs a vendor's library between the MCP server and a stand-in for its model, both on loopback.

The model asks for all of CALLS at once, and the script prints what it is told of each.
"""

import asyncio
import json
import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import httpx2
import jsonschema

LIBRARY, URL, CALLS = sys.argv[1], sys.argv[2], json.loads(sys.argv[3])
AUTHORIZATION = {"Authorization": f"Bearer {os.environ['TOKEN']}"}
# A proxy, a real key or another endpoint in the environment could take a request off this machine.
os.environ.clear()
os.environ["OPENAI_AGENTS_DISABLE_TRACING"] = "1"
heard = {}


def serve(model):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.dumps(model(json.loads(self.rfile.read(int(self.headers["content-length"]))))).encode()
            self.send_response(200)
            self.send_header("content-type", "application/json")
            self.end_headers()
            self.wfile.write(body)

    server = HTTPServer(("127.0.0.1", 0), Handler)
    Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


def gemini(request):
    declared = {function["name"]: function for tool in request["tools"] for function in tool["functionDeclarations"]}
    for name, arguments in CALLS.items():
        assert arguments.keys() <= declared[name]["parameters"]["properties"].keys(), name
    results = [part["functionResponse"] for part in request["contents"][-1]["parts"] if "functionResponse" in part]
    for result in results:
        (outcome,) = result["response"].values()
        heard[result["name"]] = json.loads(outcome["content"][0]["text"])
    calls = [{"functionCall": {"name": name, "args": arguments}} for name, arguments in CALLS.items()]
    return {"candidates": [{"content": {"role": "model", "parts": [{"text": "done"}] if results else calls}}]}


async def run_google_genai():
    from google import genai
    from mcp import ClientSession
    from mcp.client.streamable_http import streamable_http_client

    client = genai.Client(api_key="stand-in", http_options={"base_url": serve(gemini)})
    async with (
        httpx2.AsyncClient(headers=AUTHORIZATION, timeout=60) as http,
        streamable_http_client(URL, http_client=http) as (read, write, *_),
        ClientSession(read, write) as session,
    ):
        await session.initialize()
        answer = await client.aio.models.generate_content(model="stand-in", contents="Go", config={"tools": [session]})
    return answer.text


def strictly(schema, value):
    """A strict model writes every field, so those that it has no use for are null or their default."""
    schema = next((option for option in schema.get("anyOf", []) if option.get("type") != "null"), schema)
    if isinstance(value, list):
        return [strictly(schema["items"], item) for item in value]
    if not isinstance(value, dict):
        return schema.get("default") if value is None else value
    assert schema["additionalProperties"] is False and set(schema["required"]) == schema["properties"].keys()
    return {name: strictly(field, value.get(name)) for name, field in schema["properties"].items()}


def gpt(request):
    calls = []
    for function in (tool["function"] for tool in request["tools"]):
        name, schema = function["name"], function["parameters"]
        assert function["strict"], f"{name} fell back to a loose schema"
        arguments = strictly(schema, CALLS[name])
        jsonschema.validate(arguments, schema)
        calls.append({"id": name, "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}})
    for result in (message for message in request["messages"] if message["role"] == "tool"):
        content = result["content"]
        heard[result["tool_call_id"]] = json.loads(content if isinstance(content, str) else content[0]["text"])
    message = {"role": "assistant"} | ({"content": "done"} if heard else {"tool_calls": calls})
    return {"id": "1", "choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}


async def run_openai_agents():
    from agents import Agent, OpenAIChatCompletionsModel, Runner, set_tracing_disabled
    from agents.mcp import MCPServerStreamableHttp
    from openai import AsyncOpenAI

    set_tracing_disabled(True)
    model = OpenAIChatCompletionsModel("stand-in", AsyncOpenAI(api_key="stand-in", base_url=serve(gpt), max_retries=0))
    connection = {"url": URL, "headers": AUTHORIZATION, "timeout": 60}
    async with MCPServerStreamableHttp(connection, client_session_timeout_seconds=60) as server:
        agent = Agent(name="owner", model=model, mcp_servers=[server], mcp_config={"convert_schemas_to_strict": True})
        return (await Runner.run(agent, "Go")).final_output


assert asyncio.run({"google-genai": run_google_genai, "openai-agents": run_openai_agents}[LIBRARY]()) == "done"
print(json.dumps(heard))
