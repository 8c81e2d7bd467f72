// Makes the context of a process. Its databases are opened on first use, and closed with it.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Context, movedTo } from '../context.ts';
import { findProject, type Project, realPath } from '../repo/project.ts';
import { type Environment, readSettings, type Settings } from '../settings.ts';
import type { Database } from '../store/database.ts';
import { isMarked, markOnce, PROJECT_SCOPE } from '../store/marks.ts';
import { openDatabase } from '../store/open.ts';
import { importEntries } from '../transfer/import.ts';
import { isPythonDatabase, pythonEntries } from '../transfer/python.ts';
import { databaseFileOf } from './locate.ts';

/** A client without hooks never takes its notices. */
const MOST_WAITING_NOTICES = 5;

export function createContext(env: Environment, cwd: string, session?: string): Context {
  const settings = readSettings(env, cwd);
  const project = findProject(settings.projectFolder);
  const byFile = new Map<string, Database>();
  const byProject = new Map<string, { file: string; configuredAt?: number }>();
  let notices: string[] = [];

  /** Two checkouts may share a file, and a second connection to it would wait on the first one's lock. */
  function open(file: string): Database {
    const known = byFile.get(file);
    if (known && existsSync(file)) return known;
    for (const removed of [...byFile.keys()].filter((name) => !existsSync(name))) {
      byFile.get(removed)?.close();
      byFile.delete(removed);
    }
    const db = openDatabase(file);
    byFile.set(file, db);
    return db;
  }

  function databaseOf(owner: Project): Database {
    const last = byProject.get(owner.key);
    const known = last && byFile.get(last.file);
    if (known?.isInTransaction) return known;
    const configuredAt = statSync(join(owner.key, 'config'), { throwIfNoEntry: false })?.mtimeMs ?? last?.configuredAt;
    // A new remote may make it another project, and another process may have merged its database into a second one.
    if (known && last.configuredAt === configuredAt && existsSync(known.file)) return known;
    const db = openProjectDatabase(settings, owner, open);
    byProject.set(owner.key, { file: db.file, configuredAt });
    return db;
  }

  const context: Context = {
    env,
    settings,
    project,
    sessionProject: project,
    cwd: realPath(settings.projectFolder),
    session,
    actor: env.FORGENT_ACTOR || 'user',
    db: () => databaseOf(project),
    sessionDb: () => databaseOf(project),
    userDb: () => open(join(settings.home, 'user.db')),
    databaseOf,
    now: () => Date.now(),
    notify(line) {
      notices = [...notices, line].slice(-MOST_WAITING_NOTICES);
    },
    takeNotices: () => notices.splice(0),
    close() {
      for (const db of byFile.values()) db.close();
      byFile.clear();
    },
  };
  return movedTo(context, cwd);
}

/** FORGENT_DB names the file, unless it is the Python forgent's, which is only copied from. */
function openProjectDatabase(settings: Settings, project: Project, open: (file: string) => Database): Database {
  const named = settings.databaseFile;
  if (named && !isPythonDatabase(named)) return open(named);
  const db = open(databaseFileOf(settings, project));
  if (named && !isMarked(db, PROJECT_SCOPE, `imported:${named}`)) {
    importEntries(() => db, pythonEntries(named));
    markOnce(db, PROJECT_SCOPE, `imported:${named}`);
  }
  return db;
}
