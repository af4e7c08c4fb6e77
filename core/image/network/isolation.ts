// The script of the helper container whose network a build joins. Every rule and route is in that network alone.
import { shellWords } from '../../util/shell.ts';
import type { Network } from './network.ts';

/** A proxy or mirror that the user named. */
export interface Endpoint {
  /** A name, or an address with no brackets. */
  host: string;
  port: number;
}

/** The way out of a build's network: the engine's bridge, or slirp4netns in the host's network. */
export type Uplink = 'bridge' | 'slirp4netns';

export const HELPER_PACKAGES = ['iproute2', 'nftables', 'slirp4netns', 'socat'];
/** The line that the helper prints once a build may join it. */
export const READY = 'The network is ready.';

/**
 * This range is reserved for documentation, so no company's mirror is in it. One could be in slirp4netns's usual
 * range.
 */
const SUBNET = '198.51.100.0/24';
/** "This host", loopback, link-local, multicast, broadcast, and slirp4netns's own. */
const SHUT_IPV4 = ['0.0.0.0/8', '127.0.0.0/8', '169.254.0.0/16', '224.0.0.0/4', '255.255.255.255', SUBNET];
/** The last two are the IPv6 addresses of the metadata services of AWS and Google Cloud. */
const SHUT_IPV6 = ['::/127', '::ffff:0:0/96', 'fe80::/10', 'ff00::/8', 'fd00:ec2::/32', 'fd20:ce::254'];

export function endpointsOf({ proxy, mirrors }: Network): Endpoint[] {
  const urls = [proxy.http, proxy.https, ...Object.values(mirrors)].flatMap((url) => (url ? new URL(url) : []));
  const endpoints = urls.map(({ hostname, port, protocol }) => ({
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port || (protocol === 'https:' ? 443 : 80)),
  }));
  return [...new Map(endpoints.map((endpoint) => [JSON.stringify(endpoint), endpoint])).values()];
}

export function isLoopback({ host }: Endpoint): boolean {
  return /^(localhost|127\.[\d.]+|::1)$/.test(host);
}

const FUNCTIONS = String.raw`set -euo pipefail
trap 'exit 1' TERM USR1
# The helper ends with any of its programs, which Taskmill takes for a fault.
keep() { { "$@" || true; kill -USR1 $$; } & }
wait_for() { until "$@"; do sleep 0.01; done; }
family() { [[ $1 == *:* ]] && echo ip6 || echo ip; }
addresses() {
  if [[ $1 == *:* || $1 =~ ^[0-9.]+$ ]]; then echo "$1"; return; fi
  # Behind a proxy, a mirror's name may get no answer at all.
  { outside timeout 2 getent ahosts "$1" || true; } | cut -d ' ' -f 1 | sort -u
}
resolvers() { sed -nE 's/^nameserver\s+([0-9a-fA-F.:]+(%\S+)?).*/\1/p' /etc/resolv.conf; }
allow() { echo "add rule inet taskmill allowed $(family "$1") daddr $1 $2 dport $3 accept"; }
shut() { for address; do echo "add rule inet taskmill output $(family "$address") daddr $address goto refuse"; done; }`;

/** A build can write to the helper's /etc/hosts and /etc/resolv.conf, so nothing reads them once it has started. */
const RULES = String.raw`{
  echo 'table inet taskmill {
    chain allowed {}
    chain refuse { meta l4proto tcp reject with tcp reset; reject; }
    chain output {
      type filter hook output priority 0
      oif lo accept
      icmpv6 type { nd-neighbor-solicit, nd-neighbor-advert } accept
      jump allowed
    }
  }'
  while read -r address port; do allow "$address" tcp "$port"; done < /tmp/named
  for address in $(resolvers | cut -d % -f 1); do allow "$address" 'meta l4proto { tcp, udp } th' 53; done
  shut ${[...SHUT_IPV4, ...SHUT_IPV6].join(' ')} $(< /tmp/host)
} > /tmp/rules
nft -f /tmp/rules`;

/** Docker Desktop and its like pass this name's address on to the loopback of the computer outside their machine. */
const ON_BRIDGE = `outside() { "$@"; }
host_addresses() { addresses host.docker.internal; }
connect() { :; }`;

/** File descriptor 3 is the host's network. What slirp4netns sends to the host's own addresses comes in on its loopback. */
const THROUGH_SLIRP = String.raw`outside() { nsenter --net=/proc/self/fd/3 "$@"; }
host_addresses() { outside ip -oneline address | sed -nE 's/^\S+\s+\S+\s+inet6? ([0-9a-f.:]+).*/\1/p'; }
at() { [[ $1 == *:* ]] && echo "[$1]" || echo "$1"; }
is_bound() { [[ $(ss --no-header --listening --numeric "--$1" src "$(at "$2"):$3") ]]; }
version() { [[ $1 == *:* ]] && echo 6 || echo 4; }
SOCAT='setpriv --bounding-set=-all,+net_bind_service --inh-caps=-all socat'

relay_tcp() {
  local inner=$1 outer=$2 port=$3 socket=/tmp/tcp-$3-$(tr : - <<< "$1")
  keep outside $SOCAT -t 60 "UNIX-LISTEN:$socket,fork,backlog=512" "TCP$(version "$outer"):$(at "$outer"):$port"
  keep $SOCAT -t 60 "TCP$(version "$inner")-LISTEN:$port,bind=$(at "$inner"),fork,backlog=512" "UNIX-CONNECT:$socket"
  wait_for test -S "$socket"
  wait_for is_bound tcp "$inner" "$port"
}
# Sockets of type 5 keep messages apart.
relay_dns() {
  local inner=$1 outer=$2 socket=/tmp/udp-$1
  keep outside $SOCAT -t 5 "UNIX-LISTEN:$socket,type=5,fork,backlog=512" "UDP$(version "$outer"):$(at "$outer"):53"
  keep $SOCAT -t 5 "UDP4-RECVFROM:53,bind=$inner,fork" "UNIX-CONNECT:$socket,type=5"
  wait_for test -S "$socket"
  wait_for is_bound udp "$inner" 53
  relay_tcp "$inner" "$outer" 53
}

connect() {
  local options='--configure --mtu=65520 --cidr=${SUBNET} --disable-host-loopback --disable-dns' ipv6 count=0
  ipv6=$(outside ip -6 route show default)
  [[ -z $ipv6 ]] || options+=' --enable-ipv6'
  keep outside slirp4netns $options --enable-sandbox --enable-seccomp --ready-fd=4 $$ tap0 4> /tmp/up
  wait_for test -s /tmp/up
  if [[ $ipv6 ]]; then
    ip address add fd00::100/64 dev tap0 nodad
    ip -6 route replace default via fe80::2 dev tap0 metric 1
  fi

  # A client tries a name's next address only if it is refused, so one that the server does not use gets no relay.
  for endpoint in $(sed -nE 's/^0\.0\.0\.0 /127.0.0.1 /; s/^(127\.\S+|::1) /\1\//p' /tmp/named | sort -u); do
    if outside timeout 5 bash -c ': < "/dev/tcp/$0"' "$endpoint" 2> /dev/null; then
      relay_tcp "$(dirname "$endpoint")" "$(dirname "$endpoint")" "$(basename "$endpoint")"
    fi
  done

  # With no resolver named, programs ask the one on loopback.
  { resolvers | grep . || echo 127.0.0.1; } > /tmp/resolvers
  sed '/^nameserver/d; $a\' /etc/resolv.conf > /tmp/resolv.conf
  for address in $(< /tmp/resolvers); do
    if [[ $address =~ ^(127\.|0\.0\.0\.0$|::1$|[fF][eE]80:) ]]; then
      count=$((count + 1))
      relay_dns 127.0.53.$count "$address"
      address=127.0.53.$count
    fi
    echo "nameserver $address" >> /tmp/resolv.conf
  done
  cat /tmp/resolv.conf > /etc/resolv.conf
}`;

/** It must be the container's first process, as that is the one whose network the engine gives to a build. */
export function helperCommand(uplink: Uplink, endpoints: readonly Endpoint[]): string[] {
  const lookUps = endpoints.map(
    ({ host, port }) => `addresses ${shellWords(host)} | sed 's/$/ ${port}/' >> /tmp/named &`,
  );
  const script = [
    FUNCTIONS,
    uplink === 'bridge' ? ON_BRIDGE : THROUGH_SLIRP,
    ': > /tmp/named',
    ...lookUps,
    'host_addresses > /tmp/host',
    'wait',
    RULES,
    'connect',
    shellWords('echo', READY),
    'keep sleep infinity',
    'wait',
  ].join('\n');
  if (uplink === 'bridge') return ['bash', '-c', script];
  return ['bash', '-c', 'exec unshare --net bash -c "$0" 3< /proc/self/ns/net', script];
}
