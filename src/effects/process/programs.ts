import { wordSet } from '../vocabulary';

export const READING_PROGRAMS = wordSet(`
  ls dir cat tac head tail less more grep egrep fgrep zgrep zcat rg ag ack fd wc sort uniq cut tr paste comm diff cmp file
  stat du df tree pwd cd echo printf true false test [ [[ which where whereis type whoami id uname hostname date uptime ps
  pgrep free printenv basename dirname realpath readlink jq yq awk gawk sed find locate mdfind mdls md5sum sha1sum sha256sum
  shasum cksum base64 od xxd hexdump strings column nl rev fold fmt seq sleep expr dig nslookup host ping whois lsof netstat
  ss findstr journalctl man export set exit read iconv pandoc ffprobe pdfinfo pdfgrep cloc tokei`);

export const WRITING_PROGRAMS = wordSet(`
  rm rmdir mv cp mkdir mktemp mkfifo touch ln chmod chown chgrp truncate shred dd install rsync scp patch unlink kill pkill
  killall reboot shutdown mount umount mail sendmail mailx del erase rd md ren move copy xcopy robocopy zip useradd userdel
  passwd logger trash`);

/** Options that turn a reader into a writer. */
export const WRITING_OPTIONS: Readonly<Record<string, RegExp>> = {
  sed: /^(-[nErsz]*i|--in-place)|(^|[;/\d$])w\s+\S/,
  yq: /^(-i|--inplace|--in-place)$/,
  sort: /^(-[a-z]*o|--output)/,
  find: /^-(delete|fprint0?|fprintf|fls)$/,
  awk: /^inplace$|\bprintf?\b[^;{}]*>\s*"/,
  gawk: /^inplace$|\bprintf?\b[^;{}]*>\s*"/,
  date: /^(-s|--set)/,
  tree: /^-o$/,
  iconv: /^(-o|--output)/,
  pandoc: /^(-o|--output)/,
  journalctl: /^--(vacuum|rotate|flush)/,
};

/** Programs that change files unless an option says to list or print. */
export const READING_OPTIONS: Readonly<Record<string, RegExp>> = {
  tar: /^(-?[zjJvf]*t[zjJvf]*|--list|--to-stdout|-[a-z]*O[a-z]*)$/,
  unzip: /^-[a-z]*[lptZ]/,
  gzip: /^(-[a-z]*[clt]|--stdout)/,
  gunzip: /^(-[a-z]*[clt]|--stdout)/,
  crontab: /^-l$/,
  pdftotext: /^-$/,
};

/** Programs that run the rest of their arguments, with those of their options that take a value. */
export const WRAPPERS: Readonly<Record<string, RegExp>> = {
  sudo: /^-[ugC]$/,
  env: /^-[uC]$/,
  xargs: /^-[InPLdsE]$/,
  timeout: /^-[sk]$/,
  nice: /^-n$/,
  nohup: /^$/,
  time: /^$/,
  exec: /^$/,
  command: /^$/,
};

export const SHELL_KEYWORDS = wordSet('if then else elif fi while until do done ! { } esac');
export const SHELLS = wordSet('sh bash zsh dash ksh cmd');
export const SQL_PROGRAMS = wordSet('psql mysql mariadb sqlite3 duckdb clickhouse-client sqlcmd');

/** Programs whose subcommands are honest verbs: `kubectl get`, `gh issue close`, `aws s3 rm`. */
export const VERB_PROGRAMS = wordSet(`
  gh glab kubectl oc helm docker podman aws gcloud gsutil az npm pnpm yarn pip pip3 brew apt apt-get systemctl terraform
  redis-cli svn hg heroku flyctl vercel op vault jira rclone`);
export const READING_SUBCOMMANDS = wordSet(
  'ls ps log logs top cat images outdated why blame freeze cluster-info is-active checks',
);
export const WRITING_SUBCOMMANDS = wordSet(
  'cp mv mb rb pull build up down prune drain cordon taint label annotate ci i init review fix use-context',
);

export const GIT_READERS = wordSet(`
  log show diff status grep blame annotate shortlog describe rev-parse rev-list ls-files ls-tree ls-remote cat-file show-ref
  for-each-ref name-rev merge-base diff-tree diff-files diff-index whatchanged count-objects check-ignore check-attr cherry
  range-diff show-branch var version help verify-commit verify-tag archive fsck`);

export const GIT_WRITERS = wordSet(`
  add am apply checkout switch restore cherry-pick clean clone commit fetch pull push gc init merge mv rm prune rebase repack
  reset revert update-ref update-index format-patch filter-branch bisect maintenance pack-refs read-tree write-tree
  commit-tree mktag sparse-checkout send-email`);

/** Git subcommands that do either. They read when an argument matches, or with no operand if `bare` says so. */
export const GIT_MIXED: Readonly<Record<string, { reads: RegExp; writes?: RegExp; bare: boolean }>> = {
  tag: {
    reads: /^(-l|--list|-n\d*|-v|--(no-)?(contains|merged)|--points-at)(=|$)/,
    writes: /^(-d|--delete)$/,
    bare: true,
  },
  branch: {
    reads: /^(-l|--list|-a|--all|-r|--remotes|--(no-)?(contains|merged)|--points-at)(=|$)/,
    writes: /^(-[dDmMcCu]|--(delete|move|copy|set-upstream-to|unset-upstream))(=|$)/,
    bare: true,
  },
  'hash-object': { reads: /./, writes: /^-w$/, bare: true },
  remote: { reads: /^(show|get-url)$/, bare: true },
  stash: { reads: /^(list|show)$/, bare: false },
  worktree: { reads: /^list$/, bare: false },
  notes: { reads: /^(list|show)$/, bare: true },
  submodule: { reads: /^(status|summary)$/, bare: true },
  reflog: { reads: /./, writes: /^(expire|delete)$/, bare: true },
};
