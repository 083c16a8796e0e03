import { folderOf } from '../../model/path-order';
import { notebookKey, resolveFrom } from '../paths';
import { asList, asRecord } from '../yaml';
import { BundleSettings, globMatcher, type Resource } from './settings';

/** How a bundle runs one file. */
export interface Run {
  /** `job nightly_load`, `pipeline sales`. */
  readonly runner: string;
  readonly inPipeline: boolean;
  readonly catalog: string | undefined;
  readonly schema: string | undefined;
  readonly values: ReadonlyMap<string, string>;
}

/** A Databricks Asset Bundle: which files its jobs, pipelines and dashboards run, and with what values. */
export class Bundle {
  readonly folder: string;
  private readonly settings: BundleSettings;
  private readonly runs: { readonly matches: (path: string) => boolean; readonly run: Run }[] = [];

  constructor(
    path: string,
    files: ReadonlyMap<string, string>,
    target: string | undefined,
    given: ReadonlyMap<string, string>,
  ) {
    this.folder = folderOf(path);
    this.settings = new BundleSettings(path, files, target, given);
    for (const resource of this.settings.resources.values()) {
      if (resource.kind === 'pipelines') this.addPipeline(resource);
      else if (resource.kind === 'jobs') this.addJob(resource);
      else if (resource.kind === 'dashboards') this.addDashboard(resource);
    }
  }

  /** The bundle's variables that have a value. */
  variables(): Map<string, string> {
    return this.valuesOf(Object.fromEntries(this.settings.variables));
  }

  runsOf(path: string): Run[] {
    return this.runs.filter(({ matches }) => matches(path)).map(({ run }) => run);
  }

  private addPipeline(pipeline: Resource): void {
    const { catalog, schema, target, configuration, libraries } = pipeline.settings;
    const run: Run = {
      runner: `pipeline ${pipeline.key}`,
      inPipeline: true,
      catalog: this.settings.text(catalog),
      schema: this.settings.text(schema ?? target),
      values: this.valuesOf(configuration),
    };
    for (const { notebook, file, glob } of asList(libraries).map(asRecord)) {
      this.add(pipeline, asRecord(notebook ?? file).path ?? asRecord(glob).include, run);
    }
  }

  private addJob(job: Resource): void {
    const parameters = asList(job.settings.parameters).map(asRecord);
    const shared = this.valuesOf(
      Object.fromEntries(parameters.map(({ name, default: value }) => [String(name), value])),
    );
    for (const entry of asList(job.settings.tasks).map(asRecord)) {
      const task = entry.for_each_task ? asRecord(asRecord(entry.for_each_task).task) : entry;
      const [notebook, sql, python] = [
        asRecord(task.notebook_task),
        asRecord(task.sql_task),
        asRecord(task.spark_python_task),
      ];
      // The platform lets a job's parameter win over a task's of the same name.
      const values = new Map([...this.valuesOf(notebook.base_parameters ?? sql.parameters, shared), ...shared]);
      const run: Run = { runner: `job ${job.key}`, inPipeline: false, catalog: undefined, schema: undefined, values };
      this.add(job, notebook.notebook_path ?? asRecord(sql.file).path ?? python.python_file, run);
    }
  }

  private addDashboard(dashboard: Resource): void {
    const { file_path: path, dataset_catalog: catalog, dataset_schema: schema } = dashboard.settings;
    const homes = { catalog: this.settings.text(catalog), schema: this.settings.text(schema) };
    this.add(dashboard, path, { runner: `dashboard ${dashboard.key}`, inPipeline: false, ...homes, values: new Map() });
  }

  private add({ file }: Resource, written: unknown, run: Run): void {
    const text = this.settings.text(written);
    if (text === undefined) return;
    const target = resolveFrom(text.startsWith('/') ? '' : file, text);
    const isInside = globMatcher([target]);
    const key = notebookKey(target);
    this.runs.push({ matches: (path) => notebookKey(path) === key || isInside(path), run });
  }

  /** A value that the platform fills in at run time, such as `{{job.id}}`, is no value to us. */
  private valuesOf(mapping: unknown, job: ReadonlyMap<string, string> = new Map()): Map<string, string> {
    const values = new Map<string, string>();
    for (const [name, written] of Object.entries(asRecord(mapping))) {
      const value = this.settings
        .text(written)
        ?.replace(/\{\{\s*job\.parameters\.([\w.-]+)\s*\}\}/g, (_, key: string) => job.get(key) ?? `\${${key}}`);
      if (value !== undefined && !value.includes('{{')) values.set(name, value);
    }
    return values;
  }
}
