const MAX_REMEMBERED = 50;

export function createNotes({ host, token }) {
  const remembered = new Map(); // meeting id -> { etag, notes }, oldest first

  const options = (headers) => ({
    headers: { authorization: `Token ${token()}`, ...headers },
    signal: AbortSignal.timeout(2500),
  });

  async function parse(reply) {
    if (reply.status === 401) throw new Error('Huddlepen refused the token. Connect it again.');
    if (!reply.ok) throw new Error(`Huddlepen replied with ${reply.status}.`);
    return reply.json();
  }

  async function search(text, { kinds, days = 90, size = 5 }) {
    const after = new Date();
    after.setUTCDate(after.getUTCDate() - days);
    const reply = await fetch(`https://${host}/v1/search`, {
      ...options({ 'content-type': 'application/json' }),
      method: 'POST',
      body: JSON.stringify({ text, size, filter: { kinds, after: after.toISOString().slice(0, 10) } }),
    });
    return (await parse(reply)).hits;
  }

  async function notesOf(id) {
    const known = remembered.get(id);
    const conditional = known ? { 'if-none-match': known.etag } : {};
    const reply = await fetch(`https://${host}/v1/meetings/${encodeURIComponent(id)}/notes`, options(conditional));
    if (known && reply.status === 304) return known.notes;

    const notes = await parse(reply);
    remembered.delete(id);
    remembered.set(id, { etag: reply.headers.get('etag'), notes });
    if (remembered.size > MAX_REMEMBERED) remembered.delete(remembered.keys().next().value);
    return notes;
  }

  return { search, notesOf };
}

export function outline(blocks, depth = 0) {
  return blocks.flatMap((block) => [
    `${'  '.repeat(depth)}- ${block.text}`,
    ...outline(block.children ?? [], depth + 1),
  ]);
}
