import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.execution.datasources.v2.FileDataSourceV2;
import org.apache.spark.sql.execution.datasources.v2.json.JsonDataSourceV2;
import org.apache.spark.sql.execution.datasources.v2.parquet.ParquetDataSourceV2;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * Gives Spark three-part names. The table a.b is the folder a.b, which holds its column list in `columns`, and its rows
 * in `rows.json` or under `parquet`. Spark has no grants, so a file `denied` stands for a missing one.
 */
public final class FolderCatalog implements TableCatalog {
  private String catalog;
  private Path root;

  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {
    catalog = name;
    root = Path.of(options.get("root"));
  }

  @Override
  public String name() {
    return catalog;
  }

  @Override
  public Table loadTable(Identifier table) throws NoSuchTableException {
    Path folder = root.resolve(table.toString());
    if (!Files.isDirectory(folder)) throw new NoSuchTableException(table);
    if (Files.exists(folder.resolve("denied"))) {
      throw new SecurityException(
          "[INSUFFICIENT_PERMISSIONS] User ada@example.com does not have SELECT on " + table + ". SQLSTATE: 42501");
    }
    boolean isParquet = Files.exists(folder.resolve("parquet"));
    FileDataSourceV2 format = isParquet ? new ParquetDataSourceV2() : new JsonDataSourceV2();
    String rows = folder.resolve(isParquet ? "parquet" : "rows.json").toString();
    try {
      StructType columns = StructType.fromDDL(Files.readString(folder.resolve("columns")));
      return format.getTable(new CaseInsensitiveStringMap(Map.of("path", rows)), columns);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  @Override
  public Identifier[] listTables(String[] schema) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Table alterTable(Identifier table, TableChange... changes) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean dropTable(Identifier table) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void renameTable(Identifier table, Identifier renamed) {
    throw new UnsupportedOperationException();
  }
}
