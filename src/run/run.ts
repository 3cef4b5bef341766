import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Report } from '../check/report';
import { toNative } from '../files/native-path';
import { textOf } from '../files/source-file';
import type { Plugin } from '../plugin/model';
import { secretsIn } from '../plugin/secrets';
import { skillLine, skillList } from '../plugin/skill';
import { error, info } from '../protocol/remark';
import { DEFAULT_TIMEOUT_MS, type RunRecord, type RunRequest } from '../protocol/run';
import { CannotRun } from './cannot-run';
import { furnish, inheritedFrom, isPassable, type Values, variablesOf } from './environment';
import { excusesOf } from './excuses';
import type { Job, JobSkill } from './job';
import { isSecretVariable, Masker, secretsOf } from './mask';
import { Recorder } from './record';
import { findNode, majorOf, MURPH_NODE_MAJOR } from './runtime';
import { supervise } from './supervise';

const PROGRESS_MS = 150;

export interface RunOptions {
  /** The child's bundle. */
  readonly script: string;
  /** The variables to give the connector. */
  readonly values: Values;
  /** Where the path, proxy and certificates come from. */
  readonly environment: Values;
  readonly node?: string;
  readonly signal?: AbortSignal;
  onProgress?(record: RunRecord): void;
}

/** Runs the plugin's saved files in a fresh process, behind the write guard. */
export async function run(report: Report, request: RunRequest, options: RunOptions): Promise<RunRecord> {
  const { plugin, redact } = report;
  const { signal, onProgress } = options;
  const modules = plugin.modules.filter(({ listed }) => listed.capability === 'integrations');
  const [refusal] = report.loads === 'no' ? report.reasons : [];
  if (modules.length === 0) throw new CannotRun(`The plugin has no connector to run. ${refusal?.message ?? ''}`.trim());

  const node = await findNode(options.node, options.environment);
  const script = fs.realpathSync(options.script);
  const { timeoutMs = DEFAULT_TIMEOUT_MS } = request;
  const values = Object.fromEntries(
    Object.entries(options.values).filter(([name, value]) => value && isPassable(name)),
  );
  const inherited = inheritedFrom(options.environment);
  const masker = maskerFor(plugin, values, inherited);
  const recorder = new Recorder({
    root: plugin.files.realPath(plugin.root),
    script,
    runtime: node,
    timeoutMs,
    masker,
    redact,
  });

  if (refusal) recorder.add({ kind: 'remark', ...error(`Murph refuses this plugin. ${refusal.message}`) });
  if (majorOf(node) < MURPH_NODE_MAJOR) {
    const message = `This ran on Node ${node.version}. Murph needs Node ${MURPH_NODE_MAJOR} or later, so newer features may be missing here.`;
    recorder.add({ kind: 'remark', ...info(message) });
  }

  for (const { name, credential } of variablesOf(plugin))
    if (credential && !values[name])
      recorder.add({ kind: 'remark', ...info(`${name} is not set, so this ran without a credential.`) });

  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'murph-run-')));
  const progress = onProgress && setInterval(() => onProgress(recorder.record()), PROGRESS_MS);
  try {
    const job: Job = {
      request,
      scratch,
      modules: modules.map(({ listed }) => toNative(listed.path)),
      skills: skillsOf(plugin),
      excuses: excusesOf(plugin),
    };
    const environment = { ...inherited, ...values, ...furnish(scratch, plugin, values) };
    const onEvent = recorder.add.bind(recorder);
    return recorder.record(await supervise({ node: node.path, script, job, environment, timeoutMs, signal, onEvent }));
  } finally {
    clearInterval(progress);
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

function maskerFor(plugin: Plugin, values: Values, inherited: Values): Masker {
  const known = new Map(variablesOf(plugin).map(({ name, isSecret }) => [name, isSecret]));
  const masker = new Masker();
  const secrets = [
    ...Object.entries(values).flatMap(([name, value = '']) =>
      secretsOf(value, known.get(name) ?? isSecretVariable(name)),
    ),
    ...Object.values(inherited).flatMap((value = '') => secretsOf(value, false)),
    ...[...plugin.sources.values()].flatMap(secretsIn).map(textOf),
  ];
  for (const secret of secrets) masker.add(secret);
  return masker;
}

function skillsOf({ skills }: Plugin): JobSkill[] {
  return skills.map((skill) => ({
    name: skill.name,
    description: skillLine(skill, 'description')?.raw ?? '',
    knowledgeDomains: skillList(skill, 'knowledgeDomains'),
    channelNames: skillList(skill, 'channelNames'),
    sessionModes: skillList(skill, 'sessionModes'),
    contextSourceNames: skillList(skill, 'contextSourceNames'),
    instructions: skill.file.text
      .slice(skill.header?.end)
      .replace(/^\s*---+/, '')
      .trim(),
  }));
}
