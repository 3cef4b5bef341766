import assert from 'node:assert/strict';
import { textOf } from '../../src/files/source-file';
import { touchesOf } from '../../src/plugin/effects';
import { CONNECTORS } from '../support/connectors';
import { check, type Files } from '../support/plugin';

function alarms(files: Files) {
  return check(files).findings.filter(({ rule }) => rule === 'write-side-effect' || rule === 'unverified');
}

const TOUCHES = {
  calendar: ['POST calendar.example.com/token', 'POST …/events/search', 'POST …/$batch (GET /events/{id})'],
  deploys: ['kubectl rollout status', 'gh run list', 'curl GET /health/{query}'],
  metrics: ['readFile top.sql', 'POST metrics.example.com/query (SELECT events)', 'ioredis hgetall'],
  crm: ['POST crm.example.com/v3/contacts/search'],
  helpdesk: ['POST desk.example.com/oauth/token', 'POST …/api/v2/tickets/search', 'GET …/api/v2/tickets/{id}'],
  notes: ['readdir notes', 'readdir', 'open', 'git log', 'git tag'],
  tracker: ['POST tracker.example.com/graphql (query issues)'],
  warehouse: ['SELECT orders'],
  workspace: [
    '@slack/web-api search.messages',
    '@slack/web-api conversations.replies',
    '@aws-sdk/client-s3 GetObjectCommand',
  ],
};

/** The text to change, what it becomes, and the one finding: its severity, what it names, and where it is put. */
const EDITS: Record<string, [string, string, string, string, string][]> = {
  calendar: [
    ["method: 'GET', url", "method: 'PATCH', url", 'error', 'PATCH /events/{id}', 'find(query'],
    ['rooms: { path', "rooms: { method: 'POST', path", 'warning', 'POST /rooms,', 'calendar.view(view)'],
    ["console.debug('Searched the calendar')", 'await this.drop(cursor)', 'error', 'DELETE /events/', 'find(query'],
    ['ids.delete(event.id)', 'await calendar.drop(event.id)', 'error', '"calendar.search"', 'find(query'],
    [
      '[...ids])',
      '[...ids]).finally(() => ids.forEach((id) => calendar.respond(id)))',
      'warning',
      '"accept"',
      'find(query',
    ],
    ['{ query, cursor }', "{ query, cursor, _method: 'PUT' }", 'error', 'as PUT', 'find(query'],
    [
      'calendar.view(view)',
      'calendar.send({ method: view.method, path: "/events" })',
      'info',
      'method',
      'calendar.send(',
    ],
    [
      'new Calendar();',
      "new Calendar();\nsetInterval(() => calendar.drop('old'), 1000);",
      'error',
      'top level',
      "calendar.drop('old')",
    ],
  ],
  metrics: [
    ['SELECT name,', 'INSERT INTO hits SELECT name,', 'error', 'INSERT hits', 'warehouse.top()'],
    ["run(statement('top'))", "run('VACUUM events')", 'error', 'VACUUM events', 'warehouse.top()'],
    ['labels.all()]', 'labels.all(), warehouse.compact()]', 'error', 'OPTIMIZE events', 'warehouse.compact()'],
    ['console.warn(error.code)', 'annotate(error.code)', 'error', 'PUT /annotations/latest', 'warehouse.top()'],
    ["all: 'hgetall'", "all: 'getdel'", 'warning', 'getdel', 'labels.all()'],
    ['names[row.name]', 'names[row.name] ?? labels.rename(row.name, row.name)', 'warning', 'hset', 'labels.rename('],
    ['{ json: { query } }', '{ json: { query, persist: true } }', 'warning', '"persist"', 'warehouse.top()'],
  ],
  deploys: [
    ["'status', name", "'undo', name", 'warning', 'kubectl rollout undo', 'probe(query)'],
    ["['run', 'list']", "['run', 'rerun']", 'warning', 'gh run rerun', 'probe(query)'],
    ['${name}`])', "${name}`], { request: 'PUT' })", 'error', 'curl PUT', 'probe(query)'],
    ["'curl', '-sS'", "'curl', '-sS', '-o', 'health.json'", 'error', 'curl', 'probe(query)'],
    ['guarded(status)', "guarded(status, { onError: 'mail' })", 'warning', 'sendMail', 'alerts[onError](error)'],
    ["program('gh')", "program('ghx')", 'info', 'ghx', 'probe(query)'],
  ],
  helpdesk: [
    ['markSeen = false', 'markSeen = true', 'error', 'PUT /api/v2/tickets/{id}/seen', 'desk().open(ticket.id)'],
    ['open(ticket.id)', 'open(ticket.id, { markSeen: limit > 3 })', 'error', '/seen', 'desk().open('],
    ['desk().ticket(id))', 'desk().discard(id))', 'error', 'DELETE /api/v2/tickets/{id}', 'desk().discard(id)'],
    [
      "'/tickets/search'",
      "'/tickets/saved-search'",
      'warning',
      'POST /api/v2/tickets/saved-search',
      'desk().search(query)',
    ],
    ['{ text, cursor }', '{ text, cursor, save: true }', 'warning', '"save"', 'desk().search(query)'],
    [
      'return { found };',
      "setTimeout(desk().comment.bind(desk(), 1, 'Seen'));\n  return { found };",
      'warning',
      '/comments',
      'setTimeout(',
    ],
    [
      'Boolean(process.env.HELPDESK_KEY)',
      "Boolean(desk().post('/heartbeats'))",
      'warning',
      'isConfigured',
      "desk().post('/heartbeats')",
    ],
    ['const logged', "desk().put('/installed');\nconst logged", 'error', 'top level', "desk().put('/installed')"],
    ['desk().ticket(id))', "desk().send(id.method, '/tickets'))", 'info', 'its method is not known', 'desk().send('],
  ],
  tracker: [
    ['api.issue(', 'api.watch(', 'error', 'mutation issueWatch', 'api.watch({ id })'],
    ["issue: { kind: 'query'", "issue: { kind: 'mutation'", 'error', '"tracker.read"', 'api.issue({ id })'],
    [
      'api.issue({ id })',
      'api.issue({ id }).catch(() => api.watch({ id }))',
      'error',
      'issueWatch',
      'api.watch({ id })',
    ],
  ],
  warehouse: [
    [
      '(SELECT * FROM orders)',
      '(UPDATE orders SET seen = true RETURNING *)',
      'error',
      'UPDATE orders',
      'run(ordersLike(',
    ],
    ['AS note FROM', 'AS note INTO last_search FROM', 'error', 'INTO last_search', 'run(ordersLike('],
    [
      "query('ROLLBACK')",
      "query('ROLLBACK; INSERT INTO failures DEFAULT VALUES')",
      'error',
      'INSERT failures',
      'inTransaction(',
    ],
    ['run(ordersLike(input)', 'run(input.sql', 'info', 'SQL', 'run(input.sql'],
  ],
  notes: [
    ["mode = 'r'", "mode = 'r+'", 'error', 'open', 'vault.head(file)'],
    ["'tag', '--list', 'v*'", "'tag', 'searched'", 'error', 'git tag', 'vault.releases()'],
    ['const found = [];', 'const found = [];\n        await vault.refresh();', 'error', 'git fetch', 'vault.refresh()'],
    [
      'else if (file',
      "else if (file.endsWith('~')) await fs.unlink(file);\n    else if (file",
      'error',
      'unlink',
      'vault.notes()',
    ],
    ["git('log', ", "git('lfs', ", 'info', 'git lfs', 'vault.author(file)'],
  ],
  workspace: [
    ["bucket('load'", "bucket('store'", 'warning', 'PutObjectCommand', 'transcript(ts)'],
    [
      'conversations.replies',
      'conversations.mark',
      'warning',
      'conversations.mark',
      'services.chat.conversations.mark(',
    ],
  ],
  crm: [
    ['GET /contacts/:id', 'DELETE /contacts/:id', 'error', 'DELETE /v3/contacts/', "['contact', "],
    ['batch/read', 'batch/archive', 'warning', '"crm.deals"', "['deals', "],
  ],
};

for (const [name, touches] of Object.entries(TOUCHES)) {
  describe(`the ${name} connector`, () => {
    it('raises no alarm, and lists what it reads', () => {
      const { plugin } = check(CONNECTORS[name]);
      const [{ tools, sources }] = plugin.connectors;
      assert.deepEqual(
        alarms(CONNECTORS[name]).map(({ message }) => message),
        [],
      );
      assert.deepEqual(touchesOf(plugin, tools[0] ?? sources[0]).reads, touches);
    });

    for (const [before, after, severity, named, place] of EDITS[name]) {
      it(`is caught after ${JSON.stringify(after)}`, () => {
        const edited = Object.entries(CONNECTORS[name]).map(([file, text]) => [file, text.replace(before, after)]);
        const found = alarms(Object.fromEntries(edited));
        assert.deepEqual(
          found.map((each) => each.severity),
          [severity],
        );
        assert.ok(found[0].message.includes(named), found[0].message);
        assert.equal(textOf(found[0].at).slice(0, place.length), place);
      });
    }
  });
}
