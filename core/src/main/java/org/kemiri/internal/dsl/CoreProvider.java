package org.kemiri.internal.dsl;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntFunction;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Table;
import org.kemiri.internal.data.Records;
import org.kemiri.internal.data.ResultSets;
import org.kemiri.internal.data.TextColumns;
import org.kemiri.internal.program.SheetTable;
import org.kemiri.internal.spi.CoreEngine;
import org.kemiri.internal.spi.Language;

/** The one provider of the service. */
public final class CoreProvider implements CoreEngine<Program, Table, NdArray> {
    @Override
    public Language language() {
        return new JavaLanguage();
    }

    @Override
    public Language.Statements<Program> newStatements() {
        return new Declarations();
    }

    @Override
    public Table emptyTable() {
        return SheetTable.EMPTY;
    }

    @Override
    public Table table(ResultSet rows) throws SQLException {
        return emptyTable().withAll(ResultSets.read(rows));
    }

    @Override
    public Table table(List<? extends Record> rows) {
        return emptyTable().withAll(Records.read(rows));
    }

    @Override
    public NdArray inOrder(String name, NdArray column, List<String> order, IntFunction<String> rowNames) {
        return TextColumns.inOrder(name, column, order, rowNames);
    }
}
