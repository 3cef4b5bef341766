import { BUILT_IN_NAMES } from '../murph/names';
import { RESULT_LIMIT, SEARCH_LIMIT, SOURCE_TIMEOUT_MS } from '../murph/running';
import { listOf } from '../text/words';

/** Also the name of its folder, as the Agent Skills format asks. */
export const AGENT_SKILL_NAME = 'murph-kit';

/** The `SKILL.md` that teaches a coding agent to write a connector with the kit. */
export function agentSkill(): string {
  const takenIds = listOf(
    Array.from(BUILT_IN_NAMES.connector, (id) => `\`${id}\``),
    'and',
  );
  return `---
name: ${AGENT_SKILL_NAME}
description: Write, check, run and test a Murph connector with the murph-kit command. Use whenever you create or change a Murph plugin that has an integration, a tool or a context source, and when one loads but does nothing.
---

# Writing a Murph connector

Murph's own validator reads only the manifest, so a plugin that passes it can still be refused, never be called, or end the server.
\`murph-kit\` checks the code. If it is not on the path, try \`npx --no murph-kit\`, and otherwise ask the user where it is.

## The loop

Work in a folder outside Murph's \`plugins\` folder, where any reload would load half-written code.

\`\`\`sh
murph-kit new acme                                     # a working plugin; adapt its search() to the service
murph-kit check acme --strict --format json            # after every edit, until it exits with 0
murph-kit run acme --ask "Where is order 4812?"        # all that Murph does for a message, and what its model reads
murph-kit run acme acme.search --input '{"query":"order"}' --record search
murph-kit test acme --drills                           # replays it with no key, then with the service failing
murph-kit install acme                                 # copies it into Murph, reloads, and gives Murph's verdict
\`\`\`

- A finding's \`message\` has the remedy, \`fixes\` names the usual edits, and \`page\` is a file that explains the rule.
  \`check --fix\` makes the edits that need no judgement.
- Mend the cause. Ask the user before you add a \`murph-kit-ignore\` comment, turn a rule off, or pass \`--allow\`,
  \`--allow-writes\`, \`--replace\` or \`--update\`.
- \`run\` takes the key from the variable that \`envKey\` names. Have the user set it; never ask for a key in chat or write one in a file.
- A recording holds the service's real replies. Say so before it is committed.
- If an installed plugin seems to do nothing, \`murph-kit why acme\` explains Murph's last replies.

## What authors get wrong

- **A connector only reads.** Every tool has \`sideEffectClass: 'read'\`, and its code must not write: Murph calls it unattended.
- **The model never picks a tool.** Murph calls only those with \`retrievalEligible: true\` that require nothing but \`query\`, always
  with \`{ query, limit: ${SEARCH_LIMIT} }\`. A tool that reads one item by its id is never called.
- **Results are cut** to ${RESULT_LIMIT} characters of JSON, for all tools together. Return a few short fields.
- **A context source runs only if a skill lists it** in \`contextSourceNames\`. It has ${SOURCE_TIMEOUT_MS / 1000} seconds to return an array of
  artifacts. The message is \`context.thread.latestMessage\`; there is no \`task.text\`.
- **A key typed into Connect is not in \`process.env\`.** Keep the \`readCredential()\` that \`new\` writes.
- **The code runs inside Murph's process.** Await every promise, give every request a deadline, and change no globals.
- **The query and the message come from strangers.** Encode them before they go into an address, a statement or a command.
- **A skill's header is not YAML.** Write one \`key: value\` a line, lists as \`[a, b]\`, no quotes, and LF line endings.
- **Murph installs no packages.** Use \`fetch\` and Node's own modules, or start with \`new --typescript\`, which bundles them.
- **The ids ${takenIds} are taken**, though Murph's docs use one in their example.
`;
}
