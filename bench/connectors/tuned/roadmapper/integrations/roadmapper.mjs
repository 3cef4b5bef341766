import { readKey } from '../lib/credential.mjs';
import { clip, paginate } from '../lib/graphql.mjs';

const PAGE = 'pageInfo { hasNextPage endCursor }';
const FEATURES = `query Features($term: String!, $first: Int, $after: String) {
  features(term: $term, first: $first, after: $after) { nodes { id title description url state { name } } ${PAGE} }
}`;
const RELEASES = `query Releases($term: String!, $first: Int, $after: String) {
  releases(term: $term, first: $first, after: $after) { nodes { name date progress } ${PAGE} }
}`;

const findFeatures = (term, limit) => paginate(FEATURES, { term }, (data) => data.features, limit);

const tool = (name, description, execute) => ({
  name: `roadmapper.${name}`,
  description,
  sideEffectClass: 'read',
  retrievalEligible: true,
  requiresWorkspaceEnablement: true,
  inputSchema: {
    type: 'object',
    required: ['query'],
    properties: { query: { type: 'string', description: 'The words to look for.' }, limit: { type: 'number' } },
  },
  execute,
});

export default {
  id: 'roadmapper',
  name: 'Roadmapper',
  description: 'Context from Roadmapper.',
  credential: {
    authType: 'api_key',
    credentialKind: 'api_key',
    envKey: 'ROADMAPPER_API_KEY',
    credentialLabel: 'API key',
  },
  isConfigured: () => Boolean(readKey()),
  contextSources: [
    {
      name: 'roadmapper.thread_search',
      description: 'Features that match the latest message.',
      async retrieve({ context }) {
        const features = await findFeatures(context.thread.latestMessage, 3);
        return features.map(({ id, title, description, url }) => ({
          id: `roadmapper:${id}`,
          source: 'roadmapper',
          type: 'issue',
          title,
          text: clip(description),
          url,
        }));
      },
    },
  ],
  tools: [
    tool('search_features', 'Search features.', async (input) => {
      const limit = Math.min(input.limit ?? 5, 20);
      const features = await findFeatures(input.query, limit);
      return features.map((feature) => ({
        title: feature.title,
        state: feature.state.name,
        text: clip(feature.description),
      }));
    }),
    tool('search_releases', 'Search releases.', async ({ query, limit = 5 }) => {
      const releases = await paginate(RELEASES, { term: query }, (data) => data.releases, limit);
      return releases.map(
        ({ name, date, progress }) => `${name}: ${date ?? 'no date'}, ${Math.round(progress * 100)}% done`,
      );
    }),
  ],
};
