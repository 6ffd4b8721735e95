package org.kemiri.internal.spi;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The service by which the API reaches its implementation.
 *
 * @param <P> {@code Program}
 * @param <T> {@code Table}
 * @param <A> {@code NdArray}
 */
public interface CoreEngine<P, T, A> {
    Language language();

    Language.Statements<P> newStatements();

    T emptyTable();

    T table(ResultSet rows) throws SQLException;

    T table(List<? extends Record> rows);

    /** A column of labels, as positions in {@code order}. */
    A inOrder(String name, A column, List<String> order, IntFunction<String> rowNames);
}
