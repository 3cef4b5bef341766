import { wordSet } from '../../text/words';

export interface Program {
  /** A subcommand of git is written `git:tag`. */
  readonly names: string;
  readonly usually: 'read' | 'write';
  /** An argument that makes it write, whatever else it is given. */
  readonly writes?: RegExp;
  /** An argument that makes it only list or print. */
  readonly reads?: RegExp;
  /** With no more operands than this, it only lists or prints. */
  readonly readsUpTo?: number;
  /** A command for which it does not do the usual, if there is one. It runs as a test. */
  readonly example: string;
}

const git = (subcommands: string): string => subcommands.replace(/\S+/g, 'git:$&');

export const PROGRAMS: readonly Program[] = [
  {
    names: `ls dir cat tac head tail less more grep egrep fgrep zgrep zcat rg ag ack fd wc cut tr paste comm diff cmp file stat
      du df pwd cd echo printf true false test [ [[ which where whereis type whoami id uname hostname uptime ps pgrep free
      printenv basename dirname realpath readlink jq locate mdfind mdls md5sum sha1sum sha256sum shasum cksum base64 od xxd
      hexdump strings column nl rev fold fmt seq sleep expr dig nslookup host ping whois lsof netstat ss findstr man export
      set exit read ffprobe pdfinfo pdfgrep cloc tokei uniq`,
    usually: 'read',
    example: 'grep -r rm .',
  },
  {
    names: `rm rmdir mv cp mkdir mktemp mkfifo touch ln chmod chown chgrp truncate shred dd install rsync scp patch unlink kill
      pkill killall reboot shutdown mount umount mail sendmail mailx del erase rd md ren move copy xcopy robocopy zip useradd
      userdel passwd logger trash`,
    usually: 'write',
    example: 'rm notes.md',
  },
  { names: 'sed', usually: 'read', writes: /^(-[nErsz]*i|--in-place)|(^|[;/\d$])w\s+\S/, example: 'sed -i s/a/b/ f' },
  { names: 'yq', usually: 'read', writes: /^(-i|--in-?place)$/, example: 'yq -i .a=1 f' },
  { names: 'sort tree iconv pandoc', usually: 'read', writes: /^(-[a-z]*o|--output)/, example: 'sort -o f f' },
  { names: 'find', usually: 'read', writes: /^-(delete|fprint0?|fprintf|fls)$/, example: 'find . -delete' },
  { names: 'awk gawk', usually: 'read', writes: /^inplace$|\bprintf?\b[^;{}]*>\s*"/, example: 'gawk -i inplace 1 f' },
  { names: 'date', usually: 'read', writes: /^(-s|--set)/, example: 'date -s 10:00' },
  { names: 'journalctl', usually: 'read', writes: /^--(vacuum|rotate|flush)/, example: 'journalctl --rotate' },
  { names: 'tee', usually: 'write', readsUpTo: 0, example: 'tee /dev/stderr' },
  {
    names: 'tar',
    usually: 'write',
    reads: /^(-?[zjJvf]*t[zjJvf]*|--list|--to-stdout|-[a-z]*O[a-z]*)$/,
    example: 'tar tf a',
  },
  { names: 'unzip', usually: 'write', reads: /^-[a-z]*[lptZ]/, example: 'unzip -l a.zip' },
  { names: 'gzip gunzip', usually: 'write', reads: /^(-[a-z]*[clt]|--stdout)/, example: 'gunzip -c a.gz' },
  { names: 'crontab', usually: 'write', reads: /^-l$/, example: 'crontab -l' },
  { names: 'pdftotext', usually: 'write', reads: /^-$/, example: 'pdftotext a.pdf -' },
  {
    names: git(`log show diff status grep blame annotate shortlog describe rev-parse rev-list ls-files ls-tree ls-remote
      cat-file show-ref for-each-ref name-rev merge-base diff-tree diff-files diff-index whatchanged count-objects
      check-ignore check-attr cherry range-diff show-branch var version help verify-commit verify-tag fsck`),
    usually: 'read',
    writes: /^--output(=|$)/,
    example: 'git diff --output=a',
  },
  {
    names:
      git(`add am apply checkout switch restore cherry-pick clean clone commit fetch pull push gc init merge mv rm prune
      rebase repack reset revert update-ref update-index format-patch filter-branch bisect maintenance pack-refs read-tree
      write-tree commit-tree mktag sparse-checkout send-email`),
    usually: 'write',
    reads: /^--dry-run$/,
    example: 'git push --dry-run',
  },
  { names: git('archive hash-object'), usually: 'read', writes: /^(-o|--output|-w$)/, example: 'git hash-object -w a' },
  { names: git('reflog'), usually: 'read', writes: /^(expire|delete)$/, example: 'git reflog expire' },
  { names: git('stash worktree'), usually: 'write', reads: /^(list|show)$/, example: 'git stash list' },
  {
    names: git('remote notes submodule'),
    usually: 'write',
    reads: /^(list|show|get-url|status|summary)$/,
    readsUpTo: 0,
    example: 'git remote -v',
  },
  {
    names: git('tag branch'),
    usually: 'write',
    writes: /^(-[dDmMcCu]|--(delete|move|copy|set-upstream-to|unset-upstream))(=|$)/,
    reads: /^(-l|-n\d*|--(list|all|remotes|verify|(no-)?(contains|merged)|points-at))(=|$)/,
    readsUpTo: 0,
    example: 'git branch --contains main',
  },
  {
    names: git('config symbolic-ref'),
    usually: 'write',
    writes: /^(--)?(unset|add|replace-all|remove-section|rename-section|delete)/,
    reads: /^(--get|get$)/,
    readsUpTo: 1,
    example: 'git config user.name',
  },
];

let byName: ReadonlyMap<string, Program> | undefined;

export function programNamed(name: string): Program | undefined {
  byName ??= new Map(PROGRAMS.flatMap((program) => Array.from(wordSet(program.names), (each) => [each, program])));
  return byName.get(name);
}

/** Programs that run the rest of their arguments, with the letters of their options that take a value. */
export const WRAPPERS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    sudo: 'ugC',
    env: 'uC',
    xargs: 'InPLdsE',
    timeout: 'sk',
    nice: 'n',
    nohup: '',
    time: '',
    exec: '',
    command: '',
  }),
);
export const SHELL_KEYWORDS = wordSet('if then else elif fi while until do done ! { } esac');
export const SHELLS = wordSet('sh bash zsh dash ksh cmd');
export const SQL_PROGRAMS = wordSet('psql mysql mariadb sqlite3 duckdb clickhouse-client sqlcmd');

/** Programs whose subcommands are verbs, as in `kubectl get`, and the subcommands of theirs that the lexicon lacks. */
export const VERB_PROGRAMS =
  wordSet(`gh glab kubectl oc helm docker podman aws gcloud gsutil az npm pnpm yarn pip pip3 brew apt
  apt-get systemctl terraform redis-cli svn hg heroku flyctl vercel op vault jira rclone`);
export const READING_SUBCOMMANDS = wordSet(
  'ls ps log logs top cat images outdated why blame freeze cluster-info is-active checks',
);
export const WRITING_SUBCOMMANDS = wordSet(
  'cp mv mb rb pull build up down drain cordon taint label annotate ci i init review fix use-context download',
);

/** Output to anything else is printed or thrown away. */
export function isFile(path: string): boolean {
  return !/^(-|nul|\/dev\/(null|stdout|stderr|tty))$/i.test(path);
}
