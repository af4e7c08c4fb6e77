// An authenticating proxy. Temporal's development server has no login, so it runs in its own network namespace with
// this.
// The proxy is handed two sockets that listen on the host, and passes on only requests that have the key.
import { spawn } from 'node:child_process';
import { timingSafeEqual } from 'node:crypto';
import { createServer as createHttpServer, request } from 'node:http';
import { connect, constants, createServer, type ClientHttp2Session, type IncomingHttpHeaders } from 'node:http2';
import type { Server } from 'node:net';
import { pipeline } from 'node:stream';

export interface GateMessage {
  serves: 'api' | 'ui';
  port: number;
  key: string;
}

const UNAUTHENTICATED = '16';
const UNAVAILABLE = '14';
const ignore = () => undefined;

function isSame(given: string | null | undefined, wanted: string): boolean {
  const a = Buffer.from(given ?? '');
  const b = Buffer.from(wanted);
  return a.length === b.length && timingSafeEqual(a, b);
}

function apiGate({ port, key }: GateMessage) {
  let session: ClientHttp2Session | undefined;
  // Each of a worker's polls is a stream that stays open.
  return createServer({ maxSessionMemory: 100 }).on('stream', (stream, { authorization, ...headers }) => {
    stream.on('error', ignore);
    function refuse(status: string, message: string): void {
      if (stream.destroyed) return;
      const answer = {
        ':status': 200,
        'content-type': 'application/grpc',
        'grpc-status': status,
        'grpc-message': message,
      };
      if (stream.headersSent) stream.close(constants.NGHTTP2_INTERNAL_ERROR);
      else stream.respond(answer, { endStream: true });
    }
    if (!isSame(authorization, `Bearer ${key}`)) {
      refuse(UNAUTHENTICATED, 'this server is private to its user');
      return;
    }

    if (!session || session.closed || session.destroyed) {
      session = connect(`http://127.0.0.1:${port}`, { maxSessionMemory: 100 }).on('error', ignore);
    }
    const call = session.request(headers);
    let trailers: IncomingHttpHeaders = {};
    call.on('trailers', (given: IncomingHttpHeaders) => (trailers = given));
    call.on('error', () => refuse(UNAVAILABLE, 'Temporal does not answer'));
    call.on('response', (answer, flags) => {
      if (stream.destroyed) return;
      const endStream = (flags & constants.NGHTTP2_FLAG_END_STREAM) !== 0;
      stream.respond(answer, { endStream, waitForTrailers: !endStream });
      if (endStream) call.resume();
      else call.pipe(stream.on('wantTrailers', () => stream.sendTrailers(trailers)));
    });
    // A poll that outlived its worker would take a task, and lose it.
    stream.on('close', () => call.close(constants.NGHTTP2_CANCEL)).pipe(call);
  });
}

/** The key comes once in the address, and from then on in a cookie. */
function uiGate({ port, key }: GateMessage) {
  const cookie = `taskmill-${port}=${key}`;
  return createHttpServer((incoming, outgoing) => {
    const { url: path = '/', method, headers } = incoming;
    if (isSame(URL.parse(path, 'http://gate')?.searchParams.get('key'), key)) {
      outgoing.setHeader('set-cookie', `${cookie}; Path=/; HttpOnly; SameSite=Strict`);
    } else if (!headers.cookie?.split('; ').some((each) => isSame(each, cookie))) {
      outgoing.writeHead(401).end('Open the address that "taskmill doctor" prints.\n');
      return;
    }
    const onward = request({ host: '127.0.0.1', port, path, method, headers }, (answer) => {
      for (const [name, value = ''] of Object.entries(answer.headers)) outgoing.appendHeader(name, value);
      pipeline(answer, outgoing.writeHead(answer.statusCode ?? 502), ignore);
    });
    incoming.pipe(onward.on('error', () => outgoing.destroy()));
  });
}

let listeners = 0;
process.on('message', (message: GateMessage, listener: Server) => {
  const gate = message.serves === 'api' ? apiGate(message) : uiGate(message);
  listener.on('connection', (socket) => gate.emit('connection', socket.setNoDelay()));
  // Not at once, as Node may still be handing over the messages that came while this was loading.
  if (++listeners === 2) setImmediate(() => process.connected && process.disconnect());
});

// If the command that started it is killed before handing over the sockets, exit so that another can start.
setInterval(() => !process.connected && listeners < 2 && process.exit(1), 1000);

// The server must not outlive a gate that is killed, as the next one would open the same database.
const server = spawn('setpriv', ['--pdeathsig', 'KILL', ...process.argv.slice(2)], { stdio: ['ignore', 1, 2] });
server.on('exit', (code) => process.exit(code ?? 1));
process.on('SIGTERM', () => server.kill('SIGTERM'));
