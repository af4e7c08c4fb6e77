export const WITH_YANKED = 'with-yanked.py';

/**
 * Runs the Cargo command in its arguments against a copy of the index in which nothing is yanked. A version that was
 * current at a commit may have been yanked since, and Cargo has no option to choose one. It installs one from a lockfile.
 */
export const WITH_YANKED_SCRIPT = String.raw`import http.server, os, re, subprocess, sys, threading, urllib.error, urllib.request

index = os.environ.get("CARGO_REGISTRIES_MIRROR_INDEX", "sparse+https://index.crates.io/")[len("sparse+"):-1]
token = os.environ.get("CARGO_REGISTRIES_MIRROR_TOKEN")

class Index(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        try:
            request = urllib.request.Request(index + self.path, headers={"Authorization": token} if token else {})
            status, body = 200, urllib.request.urlopen(request, timeout=60).read()
        except urllib.error.HTTPError as error:
            status, body = error.code, b""
        except OSError:
            status, body = 502, b""
        self.send_response(status)
        self.end_headers()
        self.wfile.write(re.sub(rb'"(yanked|auth-required)": *true', rb'"\1":false', body))

    def log_message(self, *args):
        pass

http.server.ThreadingHTTPServer.request_queue_size = 256
server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Index)
threading.Thread(target=server.serve_forever, daemon=True).start()
sys.exit(subprocess.call(sys.argv[1:] + [
    "--config=source.crates-io.replace-with='all'",
    "--config=source.all.registry='sparse+http://127.0.0.1:%d/'" % server.server_port,
], env=dict(os.environ, no_proxy="127.0.0.1")))
`;
