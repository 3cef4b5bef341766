import { describe, getAll, logTail } from '../lib/api.mjs';
import { readKey } from '../lib/credential.mjs';

const findProjects = (search) => getAll('/projects', { search, membership: 'true', per_page: '5' }, 1);

async function latestFailure(project) {
  const [pipeline] = await getAll(`/projects/${project.id}/pipelines`, { status: 'failed' }, 1);
  if (!pipeline) return undefined;
  const jobs = await getAll(`/projects/${project.id}/pipelines/${pipeline.id}/jobs`, { scope: 'failed' });
  const logs = await Promise.all(
    jobs.slice(0, 2).map(async (job) => `${job.name}\n${await logTail(project.id, job.id)}`),
  );
  return { title: `${project.name} ${describe(pipeline)}`, text: logs.join('\n\n'), url: pipeline.web_url };
}

export default {
  id: 'buildyard',
  name: 'Buildyard',
  description: 'Context from Buildyard.',
  credential: {
    authType: 'api_key',
    credentialKind: 'api_key',
    envKey: 'BUILDYARD_API_KEY',
    credentialLabel: 'API key',
  },
  isConfigured: () => Boolean(readKey()),
  contextSources: [
    {
      name: 'buildyard.thread_search',
      description: 'The latest failure of a project that the thread names.',
      async retrieve({ context }) {
        const text = context.thread.latestMessage;
        if (!/\b(build|pipeline|deploy)\b/i.test(text)) return [];
        const artifacts = [];
        for (const project of await findProjects(text.split(' ').at(-1))) {
          const failure = await latestFailure(project);
          if (failure)
            artifacts.push({ id: `buildyard:${project.id}`, source: 'buildyard', type: 'event', ...failure });
        }
        return artifacts;
      },
    },
  ],
  tools: [
    {
      name: 'buildyard.search_pipelines',
      description: 'Recent pipelines of matching projects.',
      sideEffectClass: 'read',
      retrievalEligible: true,
      requiresWorkspaceEnablement: true,
      inputSchema: {
        type: 'object',
        required: ['query'],
        properties: { query: { type: 'string', description: 'The words to look for.' }, limit: { type: 'number' } },
      },
      async execute(input) {
        const limit = Math.min(input.limit ?? 5, 20);
        const byProject = {};
        for (const project of await findProjects(input.query)) {
          const pipelines = await getAll(`/projects/${project.id}/pipelines`, { per_page: String(limit) }, 1);
          byProject[project.name] = pipelines.map(describe);
        }
        return byProject;
      },
    },
  ],
};
