// Finds the commits and the files that are most like a task. The two searches help each other: the best commits vote
// for their files, and a commit rises when it changed a likely file. The weights were fitted to real commits.
import { overlap } from '../../search/bm25.ts';
import { searchTerms } from '../../search/terms.ts';
import type { Database } from '../../store/database.ts';
import { isFile } from '../../text/files.ts';
import { remembering } from '../../text/remembering.ts';
import { languageOfFile } from '../../verdicts/languages.ts';
import { isDerived } from '../files.ts';
import { matchFor } from './cache.ts';

export interface RankedCommit {
  hash: string;
  time: number;
  date: string;
  subject: string;
  /** The likeliest for this task first. */
  files: string[];
  score: number;
}

export interface Ranking {
  /** Best first. */
  commits: RankedCommit[];
  /** Best first. Each exists now. */
  files: string[];
}

type Scores = Map<string, number>;

const COMMITS = { terms: 'commit_terms', counts: 'commit_term_counts' };
const FILES = { terms: 'file_terms', counts: 'file_term_counts' };
const SHORTLIST = 60;
const VOTERS = 30;
const YEAR_SECONDS = 365 * 24 * 3600;
/** A commit with less of the best one's score shares no more than a common word with the task. */
const LEAST_SHARE = 0.3;
const LEAST_SUBJECT_OVERLAP = 0.5;
const TELLING_FILES = 5;

const CHANGELOG = /(?:^|\/)(?:change(?:log|s)|history|news|release.?notes)(?:\.(?:md|rst|txt|adoc))?$|^\.changeset\//i;
const TEST_DATA = /(?:^|\/)(?:_*fixtures?_*|testdata|_*snapshots_*|golden)\//i;

export function rank(db: Database, root: string, task: string, withCommits: boolean): Ranking {
  const exists = remembering(Number.POSITIVE_INFINITY, (file) => isFile(`${root}/${file}`));
  const match = withCommits ? matchFor(db, COMMITS, task) : undefined;
  const voters = match ? commitsMatching(db, match, exists).slice(0, VOTERS) : [];
  const scores = fileScores(db, task, voters, exists);
  const scoreOf = (file: string): number => scores.get(file) ?? 0;
  const likeliestFirst = (files: string[]): string[] => files.toSorted((a, b) => scoreOf(b) - scoreOf(a));

  const best = Math.max(...scores.values(), Number.MIN_VALUE);
  const commits = voters.map((commit) => {
    const lift = (0.7 * Math.max(...commit.files.map(scoreOf))) / best;
    return { ...commit, files: likeliestFirst(commit.files), score: commit.score * (1 + lift) };
  });
  commits.sort((a, b) => b.score - a.score);
  const least = LEAST_SHARE * (commits[0]?.score ?? 0);
  const close = commits.filter(({ score }) => score >= least);
  const files = likeliestFirst([...scores.keys()]);

  const bySubject = match ? commitsMatching(db, `subject : (${match})`, exists) : [];
  const twin = sameKindOfChange(task, [...close, ...bySubject], files.slice(0, TELLING_FILES));
  if (!twin) return { commits: close, files };
  const others = close.filter(({ hash }) => hash !== twin.hash);
  return { commits: [{ ...twin, files: likeliestFirst(twin.files) }, ...others], files };
}

/**
 * "Add the Slack channel" is the model for "add a Discord channel", yet its many files let each small fix to a channel
 * outscore it. So a commit leads when its subject reads like the task and it changed one of the likeliest files.
 */
function sameKindOfChange(task: string, commits: RankedCommit[], likelyFiles: string[]): RankedCommit | undefined {
  const terms = new Set(searchTerms(task));
  const alike = commits
    .filter(({ files }) => files.some((file) => likelyFiles.includes(file)))
    .map((commit) => ({ commit, share: overlap(terms, new Set(searchTerms(commit.subject))) }))
    .filter(({ share }) => share >= LEAST_SUBJECT_OVERLAP);
  return alike.sort((a, b) => b.share - a.share)[0]?.commit;
}

/** Best first. */
function commitsMatching(db: Database, match: string, exists: (file: string) => boolean): RankedCommit[] {
  // The weights are those of the subject, the body and the paths.
  const rows = db.all<Omit<RankedCommit, 'files'> & { files: string; age: number }>(
    `SELECT hash, time, date, subject, files, score, (SELECT max(time) FROM commits) - time AS age
       FROM (SELECT rowid, -bm25(commit_terms, 1, 0.3, 3) AS score FROM commit_terms WHERE commit_terms MATCH ?
             ORDER BY score DESC, rowid DESC LIMIT ?) AS hits
       JOIN commits ON id = hits.rowid ORDER BY id DESC`,
    match,
    SHORTLIST,
  );
  const commits = rows.map(({ age, ...row }) => {
    const files: string[] = JSON.parse(row.files);
    const recency = 0.5 + 0.5 / (1 + age / YEAR_SECONDS);
    const survival = 0.7 + (0.3 * files.filter(exists).length) / files.length;
    const substance = files.some(languageOfFile) ? 1 : 0.7;
    return { ...row, files, score: row.score * recency * survival * substance };
  });
  return commits.sort((a, b) => b.score - a.score);
}

function fileScores(db: Database, task: string, commits: RankedCommit[], exists: (file: string) => boolean): Scores {
  // Every commit of some projects touches the changelog, which tells nobody where to look.
  const wantsChangelog = /change.?log|release notes/i.test(task);
  const isCandidate = (file: string): boolean =>
    (wantsChangelog || !CHANGELOG.test(file)) && !isDerived(file) && exists(file);
  const votes: Scores = new Map();
  for (const { files, score } of commits) {
    const vote = score ** 2 / Math.sqrt(files.length);
    for (const file of files.filter(isCandidate)) votes.set(file, (votes.get(file) ?? 0) + vote);
  }
  const match = matchFor(db, FILES, task);
  const searches = [
    { found: votes, weight: 1, steepness: 1 },
    { found: searchFiles(db, match), weight: 1, steepness: 3 },
    { found: searchFiles(db, match && `path : (${match})`), weight: 0.3, steepness: 2 },
  ];

  const scores: Scores = new Map();
  for (const { found, weight, steepness } of searches) {
    const best = Math.max(...found.values());
    for (const [file, score] of found) {
      const share = (score / best) ** steepness;
      if (isCandidate(file)) scores.set(file, (scores.get(file) ?? 0) + weight * share * weightOfKind(file));
    }
  }
  return scores;
}

function searchFiles(db: Database, match: string | undefined): Scores {
  if (!match) return new Map();
  const rows = db.all<{ path: string; score: number }>(
    `SELECT path, score
       FROM (SELECT rowid, -bm25(file_terms, 5, 1) AS score FROM file_terms WHERE file_terms MATCH ?
             ORDER BY score DESC LIMIT ?) AS hits
       JOIN files ON id = hits.rowid`,
    match,
    SHORTLIST,
  );
  return new Map(rows.map(({ path, score }) => [path, score]));
}

/** Prose and data have many of a task's words, and are seldom where the work is. */
function weightOfKind(file: string): number {
  if (TEST_DATA.test(file)) return 0.4;
  if (languageOfFile(file)) return 1;
  return /(?:^|\/)tests?\//.test(file) ? 0.4 : 0.7;
}
