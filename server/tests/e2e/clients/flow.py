"""Discovery, registration, sign-in, consent, and calls on one session until its token and grant have expired."""

import asyncio
import html
import re
import sys

import httpx2
from mcp import Client
from mcp.client.oauth import BrowserAuth

URL, CLOCK_URL, MODE = sys.argv[1:]
NIGHT, MONTH = 16 * 60, 31 * 24 * 60


async def submit(browser, page, **choices):
    page.raise_for_status()
    fields = {}
    for name, value in re.findall(
        r'<input type="(?:hidden|checkbox(?=[^>]* checked))" name="(\w+)" value="([^"]*)"', page.text
    ):
        fields.setdefault(name, []).append(html.unescape(value))
    return await browser.post(page.url, data=fields | choices)


async def sign_in_and_consent(url):
    async with httpx2.AsyncClient(follow_redirects=True, trust_env=False, timeout=60) as browser:
        consent = await submit(browser, await browser.get(url), login="owner")
        await submit(browser, consent, decision="allow")


async def count_locations(client, limit):
    result = await client.call_tool("location_list", {"limit": limit})
    assert not result.is_error, result
    return len(result.structured_content["data"]["locations"])


async def main():
    async with asyncio.TaskGroup() as browsers:

        async def open_url(url):
            browsers.create_task(sign_in_and_consent(url))

        async with Client(URL, auth=BrowserAuth("Python client", open_url=open_url), mode=MODE) as client:
            tools = (await client.list_tools()).tools
            assert tools and all(tool.annotations.read_only_hint for tool in tools), "read-only is preselected"
            async with httpx2.AsyncClient(trust_env=False) as http:
                for limit, minutes in enumerate((25, 25, 25, NIGHT, MONTH), start=1):
                    await http.post(f"{CLOCK_URL}/{minutes}")
                    assert await count_locations(client, limit) == limit


asyncio.run(main())
