import assert from 'node:assert/strict';
import { kindOfName } from '../../src/plugin/variable-names';

const NAMES = {
  secret: `ACME_KEY ACME_API_KEY ACME_APIKEY GITHUB_TOKEN GITHUB_TOKEN_ORG GH_PAT PGPASSWORD DB_PASS SENTRY_DSN ACME_AUTH
    SLACK_WEBHOOK_URL BLOB_SAS_URL AWS_ACCESS_KEY_ID ACME_PROJECT_API_KEY GOOGLE_CREDENTIALS DEFAULT_TOKEN ACME_KEY_2
    x-api-key Authorization set-cookie refresh_token clientSecret X-Amz-Signature`,
  setting: `PAGE_SIZE MAX_RESULTS MAX_TOKENS ACME_URL OAUTH_TOKEN_URL API_KEY_HEADER TOKEN_TTL AUTH_MODE KEY_FILE PGHOST
    PGUSER JIRA_PROJECT_KEY JIRA_EMAIL CLIENT_ID USE_SANDBOX NODE_ENV nextPageToken token_type Idempotency-Key`,
  undefined: 'ACME_BUNDLE ACME_CONNECTION_STRING CLIENT_SECRET_FILE keywords author MONKEY',
};

describe("a variable's name", () => {
  for (const [kind, names] of Object.entries(NAMES))
    it(kind === 'undefined' ? 'may not say what it holds' : `can say that it is a ${kind}`, () => {
      assert.deepEqual(
        names.split(/\s+/).filter((name) => String(kindOfName(name)) !== kind),
        [],
      );
    });
});
