// Runs on Windows' Node, whose own pipes work under Wine. Opens a text in `murph-kit lsp`, and prints its first diagnostics.
import { spawn } from 'node:child_process';

const [cli, rootUri, uri, text] = JSON.parse(process.env.REQUEST);
const server = spawn(process.execPath, [cli, 'lsp', '--stdio']);

function send(message) {
  const body = JSON.stringify({ jsonrpc: '2.0', ...message });
  server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

let received = '';
server.stdout.setEncoding('utf8').on('data', (chunk) => {
  if (received === '') {
    send({ method: 'initialized', params: {} });
    send({
      method: 'textDocument/didOpen',
      params: { textDocument: { uri, languageId: 'javascript', version: 1, text } },
    });
  }
  received += chunk;
  const published = received.split(/Content-Length: \d+\r\n\r\n/).find((body) => /"version":1,.*\]\}\}$/.test(body));
  if (!published || server.killed) return;
  console.log(published);
  server.kill();
});
send({ id: 1, method: 'initialize', params: { processId: null, rootUri, capabilities: {} } });
