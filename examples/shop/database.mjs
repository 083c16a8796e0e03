// The shop in PGlite, which is PostgreSQL inside this process, and a loopback port by which a command can reach it.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:net';

export async function loadShop(database) {
  for (const file of ['1_tables.sql', '2_events.sql', '3_load.sql'])
    await database.exec(await readFile(new URL(file, import.meta.url), 'utf8'));
}

/** AuthenticationOk and ReadyForQuery. */
const WELCOME = Buffer.from('R\0\0\0\x08\0\0\0\0Z\0\0\0\x05I', 'latin1');

/**
 * PGlite has one session, so connections take turns. Its own socket package needs another version of PGlite than ours.
 * Only a client that names the one-time user is let in.
 */
export async function serve(pglite) {
  const user = crypto.randomUUID();
  let turn = Promise.resolve();
  const server = createServer({ noDelay: true }, (socket) => {
    socket.on('error', () => socket.destroy());
    turn = turn
      .then(() => converse(socket, pglite, user))
      .catch(() => socket.destroy())
      .then(() => pglite.exec('ROLLBACK'));
  });
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  const port = String(server.address().port);
  return {
    env: { PGHOST: '127.0.0.1', PGPORT: port, PGUSER: user, PGDATABASE: 'postgres', PGSSLMODE: 'disable' },
    /** Waits for the last client's transaction to end. */
    idle: () => turn,
    async close() {
      server.close();
      await turn;
      await pglite.close();
    },
  };
}

async function converse(socket, pglite, user) {
  let pending = Buffer.alloc(0);
  let isWelcome = false;
  for await (const chunk of socket) {
    pending = Buffer.concat([pending, chunk]);
    if (!isWelcome) {
      if (!pending.includes(user)) return;
      [isWelcome, pending] = [true, Buffer.alloc(0)];
      socket.write(WELCOME);
    }
    // A message is a letter and a length. Those up to a Sync or a Query are one request; X says goodbye.
    for (let end = 0; end + 5 <= pending.length;) {
      const letter = String.fromCharCode(pending[end]);
      end += 1 + pending.readUInt32BE(end + 1);
      if (letter === 'X') return;
      if (end > pending.length || !'SQ'.includes(letter)) continue;
      socket.write(Buffer.from(await pglite.execProtocolRaw(pending.subarray(0, end))));
      [pending, end] = [pending.subarray(end), 0];
    }
  }
}
