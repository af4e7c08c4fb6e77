// A program for a network that a test has made. It greets on two ports, and is a resolver at each address it is given.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer, isIPv6 } from 'node:net';

const NAMES: Record<string, number[]> = { 'mirror.test': [169, 254, 77, 2], 'host.docker.internal': [10, 77, 0, 3] };
const HEADER_BYTES = 12;

function answerTo(query: Buffer): Buffer {
  const labels = [];
  let at = HEADER_BYTES;
  for (; query[at]; at += query[at]! + 1) labels.push(query.toString('latin1', at + 1, at + 1 + query[at]!));
  const address = query.readUInt16BE(at + 1) === 1 ? NAMES[labels.join('.')] : undefined;
  const header = [...query.subarray(0, 2), 0x81, 0x80, 0, 1, 0, address ? 1 : 0, 0, 0, 0, 0];
  const record = address ? [0xc0, HEADER_BYTES, 0, 1, 0, 1, 0, 0, 0, 0, 0, 4, ...address] : [];
  return Buffer.from([...header, ...query.subarray(HEADER_BYTES, at + 5), ...record]);
}

for (const port of [7001, 7002]) {
  await once(createServer((socket) => socket.on('error', () => undefined).end('hello')).listen(port), 'listening');
}
for (const address of process.argv.slice(2)) {
  const socket = createSocket(isIPv6(address) ? 'udp6' : 'udp4');
  socket.on('message', (query, from) => socket.send(answerTo(query), from.port, from.address));
  await once(socket.bind(53, address), 'listening');
}
console.log('listening');
