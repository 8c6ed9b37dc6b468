import type { IncomingHttpHeaders } from 'node:http'
import type { ScriptedTurn } from '../types.js'

/** An item of a history. */
export type Item = { type?: string; role?: string } & Record<string, unknown>

/** The body of a Responses request. */
export interface ResponsesRequest {
  input: Item[]
  previous_response_id?: string
  include?: string[]
  tools?: { name?: string; async?: boolean }[]
  [key: string]: unknown
}

/** One response. */
export interface ResponsesTurn extends Omit<ScriptedTurn, 'finishReason'> {
  /** The summary of a reasoning item that comes first. */
  reasoning?: string
  /** Ends the response as incomplete, for this reason. */
  incomplete?: string
  /** Changes what is sent. A string goes as it is, and `null` drops the connection. */
  rewrite?: (events: object[]) => Iterable<Frame> | AsyncIterable<Frame>
}

/** What a turn's `rewrite` gives. */
export type Frame = object | string | null

/** An answer in place of a response: an HTTP status, or an error event that holds one. */
export interface ScriptedRefusal {
  status: number
  error: { message: string; code?: string; headers?: Record<string, string> }
  headers?: Record<string, string>
}

/** What the server says. */
export interface SocketScript {
  /** Gets the request with its whole history, however much of that was sent. */
  turns: (body: ResponsesRequest, record: SocketRequestRecord) => ResponsesTurn | ScriptedRefusal
  /** An HTTP status that refuses every handshake, or `silence` to answer none. */
  handshake?: number | 'silence'
}

/** One request that the server got. */
export interface SocketRequestRecord {
  /** The index of its connection, or `undefined` over HTTP. */
  connection: number | undefined
  /** The body as it came, and its size. */
  sent: ResponsesRequest
  bytes: number
  /** The body with its whole history, unless the server did not know the previous response. */
  body: ResponsesRequest | undefined
}

/** One handshake, and the socket that it may have led to. */
export interface SocketRecord {
  url: string
  headers: IncomingHttpHeaders
  /** Resolves when the connection has closed. */
  closed: Promise<void>
  /** Forgets the last response. */
  forget(): void
  /** Answers further requests as a connection that has reached its time limit. */
  expire(): void
  /** Stops reading, as if the network had gone. */
  freeze(): void
  drop(): void
}

/** A running server. */
export interface SocketServer {
  /** For the `baseURL` option of an OpenAI client. */
  baseURL: string
  requests: SocketRequestRecord[]
  connections: SocketRecord[]
  close: () => Promise<void>
}
