import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { StandIns } from '../../src/run/recording/stand-ins';
import { secretsInText } from '../../src/run/secrets/in-text';
import { secretsInVariable } from '../../src/run/secrets/in-variables';

const keyFile = () =>
  generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ format: 'pem', type: 'pkcs8' }) as string;

describe('the stand-in for a key file', () => {
  it('keeps nothing of a key in base64 that starts as a known one does', () => {
    const wrapped = Buffer.from(keyFile()).toString('base64');
    const secrets = [
      ...secretsInVariable('APP_KEY', keyFile(), 'secret'),
      { text: wrapped, origin: 'a reply', isCredential: false },
    ];
    assert.match(new StandIns(secrets, false).replace(wrapped), /^redacted-\w{12}$/);
  });

  it('keeps its frame, also when a reply had the file in a field', () => {
    const file = keyFile();
    const secrets = [
      ...secretsInVariable('APP_KEY', file, 'secret'),
      ...secretsInText(JSON.stringify({ private_key: file }), 'a reply'),
    ];
    assert.match(new StandIns(secrets, false).replace(file), /^-----BEGIN PRIVATE KEY-----\nredacted-ec-key\n-----END/);
  });
});
