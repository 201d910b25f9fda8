# The part of the backend API that is the same for every catalog. {prefix} stands for its backend_prefix.
openapi: 3.1.0
info:
  title: ""
  version: "1"
  description: |
    What the MCP server asks of the application behind it. Every request but the browser's sign-in carries an
    assertion and `Accept: application/json`. Redirects are never followed.

    **Reads** are GETs. A list is `ids[]=1&ids[]=2`, a boolean is 1 or 0, and a time has its local offset. Both ends
    of a period are included. Without `user_id`, the call is for the principal itself.

    **Paging** is by keyset. Every order ends in the id, `limit` may change between pages, and a cursor that the
    backend did not make is INVALID_CURSOR.

    **Comparisons** get `previous_since` and `previous_until`. Where the data ends before `until`, both periods are
    cut to the same number of days from their starts. With no day covered, there is no comparison.

    **A preview** writes nothing, and fails with the error that the write would.

    **A write** runs once for its `operation_id`. The id is looked up before anything else about the objects, and
    stored in the transaction that does the work.

    **An error** with an `error_code` promises that nothing was written, but for IN_PROGRESS and OUTCOME_UNKNOWN.
    Any other 5xx leaves a write's outcome unknown, and the server settles it by sending the same id again.
servers:
  - url: /
    description: The server's BACKEND_URL
security:
  - assertion: []
paths:
  "{prefix}/status":
    get:
      operationId: service-status
      tags: [service]
      summary: The backend's clock
      responses:
        "200":
          description: The time now
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {type: object, required: [time], properties: {time: {type: string, format: date-time}}}
        "401": {$ref: "#/components/responses/BadAssertion"}
        "403": {$ref: "#/components/responses/NotTheService"}
  /mcp/sign-in:
    get:
      operationId: service-sign-in
      tags: [service]
      summary: Sign a browser in
      description: >-
        A page for the user's browser. Once they are signed in, it sends them to /sign-in/callback at the server's
        configured URL, and never at one from the request.
      security: []
      parameters:
        - {name: state, in: query, required: true, description: Passed back unchanged, schema: {type: string}}
      responses:
        "200": {description: "The application's own login, shown in place"}
        "302": {description: "To the application's own login, which comes back here"}
        "303":
          description: Back to the server
          headers:
            Location: {description: "SERVER/sign-in/callback?code=...&state=...", schema: {type: string}}
  "{prefix}/sign-in/redeem":
    post:
      operationId: service-redeem
      tags: [service]
      summary: Exchange a sign-in code for who signed in
      description: A code works once, for 60 seconds, and only with the state that it was made for.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [code, state], properties: {code: {type: string}, state: {type: string}}}
      responses:
        "200": {$ref: "#/components/responses/Principal"}
        "400":
          description: SIGN_IN_EXPIRED
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
        "401": {$ref: "#/components/responses/BadAssertion"}
        "403": {$ref: "#/components/responses/NotTheService"}
        "422": {$ref: "#/components/responses/Invalid"}
  "{prefix}/principals/{kind}/{id}":
    get:
      operationId: service-principal
      tags: [service]
      summary: Whether an account still exists
      description: Asked at each token refresh. Only ACCOUNT_GONE ends the connection; an outage does not.
      parameters:
        - {name: kind, in: path, required: true, schema: {type: string, enum: [user, admin]}}
        - {name: id, in: path, required: true, schema: {type: integer}}
      responses:
        "200": {$ref: "#/components/responses/Principal"}
        "401": {$ref: "#/components/responses/BadAssertion"}
        "403": {$ref: "#/components/responses/NotTheService"}
        "410":
          description: ACCOUNT_GONE
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
  "{prefix}/audit-events":
    post:
      operationId: service-store-audit
      tags: [service]
      summary: Store audit events
      description: Events arrive at least once, so an id that is already stored is ignored. Text is stored untrimmed.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [events]
              properties:
                events: {type: array, maxItems: 200, items: {$ref: "#/components/schemas/AuditEvent"}}
      responses:
        "200":
          description: All are stored but those named, which the server sets aside
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {type: object, required: [rejected], properties: {rejected: {type: array, items: {type: string}}}}
        "401": {$ref: "#/components/responses/BadAssertion"}
        "403": {$ref: "#/components/responses/NotTheService"}
        "422": {$ref: "#/components/responses/Invalid"}
    get:
      operationId: service-read-audit
      tags: [service]
      summary: Read audit events, newest first
      parameters:
        - {name: since, in: query, schema: {type: string, format: date-time}}
        - {name: until, in: query, schema: {type: string, format: date-time}}
        - {name: principal, in: query, schema: {type: string}}
        - {name: user_id, in: query, description: Matches target_user_id, schema: {type: integer}}
        - {name: tool, in: query, schema: {type: string}}
        - {name: result, in: query, schema: {type: string}}
        - {name: request_id, in: query, schema: {type: string}}
        - {name: kind, in: query, schema: {type: string}}
        - {name: cursor, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 500}}
      responses:
        "200":
          description: A page of events
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data:
                    type: object
                    required: [events]
                    properties:
                      events: {type: array, items: {$ref: "#/components/schemas/AuditEvent"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        "400":
          description: INVALID_CURSOR
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
        "401": {$ref: "#/components/responses/BadAssertion"}
        "403": {$ref: "#/components/responses/NotTheService"}
        "422": {$ref: "#/components/responses/Invalid"}
components:
  securitySchemes:
    assertion:
      type: http
      scheme: bearer
      bearerFormat: JWT
      description: >-
        An HS256 JWT, keyed with the bytes of BACKEND_SECRET, whose claims are the schema Assertion. An operation
        needs every scope that it lists. The subject `service` reaches the operations tagged service and no others,
        and nobody else reaches those.
  parameters:
    AcceptLanguage:
      name: Accept-Language
      in: header
      description: The languages of warnings and failure messages
      schema: {type: string, enum: [ja, en, "ja, en"]}
    RequestId:
      name: X-Request-Id
      in: header
      description: The id of the call in the server's logs and audit trail
      schema: {type: string}
    Traceparent:
      name: traceparent
      in: header
      description: W3C trace context
      schema: {type: string}
  responses:
    BadAssertion:
      description: The assertion is missing, forged, expired, or for another request
    NotTheService:
      description: INSUFFICIENT_SCOPE
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Invalid:
      description: The request breaks its schema
      content:
        application/json:
          schema: {anyOf: [{$ref: "#/components/schemas/ValidationErrors"}, {$ref: "#/components/schemas/Error"}]}
    Principal:
      description: The account
      content:
        application/json:
          schema:
            type: object
            required: [data]
            properties:
              data:
                type: object
                required: [kind, id, name]
                properties:
                  kind: {type: string, enum: [user, admin]}
                  id: {type: integer}
                  name: {type: string}
  schemas:
    Assertion:
      type: object
      required: [iss, aud, sub, scope, client_id, jti, htm, htu, iat, exp]
      properties:
        iss: {type: string}
        aud: {type: string}
        sub: {type: string, pattern: "^((user|admin):[0-9]+|service)$", description: Who is calling}
        scope: {type: string, description: "The scopes granted, with spaces between"}
        client_id: {type: string, description: The AI client}
        jti: {type: string, description: The request id; a retry and a write's preview share it}
        htm: {type: string, description: The request's method}
        htu: {type: string, description: "The request's percent-encoded path from the prefix on, without its query"}
        iat: {type: integer}
        exp: {type: integer, description: 60 seconds after iat}
    Error:
      type: object
      required: [error_code]
      properties:
        error_code: {type: string}
        message: {type: string, description: "What the code alone does not say, such as a third party's reason"}
        details: {type: object, description: Passed on to the model}
    ValidationErrors:
      type: object
      description: Laravel's own form. In a write, paths begin with `input`.
      required: [errors]
      properties:
        message: {type: string}
        errors: {type: object, additionalProperties: {type: array, items: {type: string}}}
    NextCursor:
      type: [string, "null"]
      maxLength: 200
      description: The next page's cursor, of at most 200 bytes; null on the last page
    Notice:
      type: string
      description: A note that the model gets with the result
    OperationId:
      type: string
      pattern: "^[0-9A-HJKMNP-TV-Z]{26}$"
      description: A ULID. A repeat gets the stored data; while the first still runs, it waits or is IN_PROGRESS.
    Expected:
      type: array
      description: >-
        The `objects` of the preview that the user approved. The backend previews again under lock, and answers
        PREVIEW_STALE with their keys in details.objects if any differ. A batch item checks again at its turn.
      items: {type: object, required: [key, state], properties: {key: {type: string}, state: {type: string}}}
    Replayed:
      type: boolean
      description: The operation had already run, and this is its stored data
    AuditEvent:
      type: object
      required: [id, at, kind, result, count]
      properties:
        id: {type: string, description: A ULID}
        at: {type: string, format: date-time, description: To the millisecond}
        kind: {type: string}
        result: {type: string, description: OK or an error code}
        count: {type: integer, minimum: 1, description: How many like events this one stands for}
        request_id: {type: string}
        principal: {type: string}
        target_user_id: {type: integer}
        client_id: {type: string}
        grant_id: {type: string}
        tool: {type: string}
        elapsed_ms: {type: integer}
        input: {description: Any JSON}
        output: {description: Any JSON}
        details: {description: Any JSON}
