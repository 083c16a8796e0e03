// Starts a private PostgreSQL cluster on a free loopback port, and removes it afterwards.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    postgres: { host: string; port: number; user: string; password: string };
  }
}

const DEBIAN = '/usr/lib/postgresql';

export default async function setup(project: TestProject) {
  const programs = findPrograms();
  const folder = mkdtempSync(join(tmpdir(), 'lineage-lens-postgres-'));
  const [data, log, passwordFile] = ['data', 'log', 'password'].map((name) => join(folder, name));
  const server = { host: '127.0.0.1', port: await freePort(), user: 'lens', password: randomUUID() };
  // PostgreSQL refuses to run as root.
  const owner = process.getuid?.() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : undefined;
  const run = (program: string, ...args: string[]) =>
    execFileSync(join(programs, program), ['-D', data, ...args], { ...owner, cwd: folder, env: { LC_ALL: 'C' } });
  const remove = () => rmSync(folder, { recursive: true, force: true });

  try {
    if (owner) chownSync(folder, owner.uid, owner.gid);
    writeFileSync(passwordFile, server.password);
    run('initdb', '-U', server.user, '--pwfile', passwordFile, '-A', 'scram-sha-256', '-E', 'UTF8', '--no-sync');
    const settings = `-F -h ${server.host} -p ${server.port} -c unix_socket_directories=''`;
    run('pg_ctl', '-w', '-l', log, '-o', settings, 'start');
  } catch (error) {
    if (existsSync(log)) console.error(readFileSync(log, 'utf8'));
    remove();
    throw error;
  }
  project.provide('postgres', server);
  return () => {
    run('pg_ctl', '-w', '-m', 'immediate', 'stop');
    remove();
  };
}

function findPrograms() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = process.env.POSTGRES_BIN
    ? [process.env.POSTGRES_BIN]
    : [...versions.map((version) => join(DEBIAN, version, 'bin')), ...(process.env.PATH ?? '').split(delimiter)];
  const found = folders.find((folder) => existsSync(join(folder, 'initdb')));
  if (!found) throw new Error("Install PostgreSQL's server, or set POSTGRES_BIN to the folder that holds initdb.");
  return found;
}

function idOfNobody(flag: string) {
  return Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
}

async function freePort() {
  const probe = createServer();
  await new Promise<void>((done) => probe.listen(0, '127.0.0.1', done));
  const { port } = probe.address() as AddressInfo;
  await new Promise((done) => probe.close(done));
  return port;
}
