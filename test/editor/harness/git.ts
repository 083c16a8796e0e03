import { execFileSync } from 'node:child_process';

const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];

export function gitIn(folder: string, ...args: string[]): void {
  execFileSync('git', [...IDENTITY, ...args], { cwd: folder, stdio: 'pipe' });
}
