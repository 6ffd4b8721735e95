-- Simulated sales of 12 stores over 30 days, for Demand.java. The elasticity is -1.5, and a few values are NULL.
CALL RAND(7);
CREATE TABLE sales (store VARCHAR(20), unit_price DECIMAL(6, 2), units INT);
INSERT INTO sales SELECT 'store ' || MOD(X, 12), 1 + 2 * RAND(), NULL FROM SYSTEM_RANGE(1, 360);
UPDATE sales SET units = EXP(4 + 0.6 * SIN(CAST(SUBSTRING(store, 7) AS INT)) + 0.6 * (RAND() - RAND()))
    * POWER(unit_price, -1.5) + 0.5;
UPDATE sales SET units = NULL WHERE MOD(_ROWID_, 50) = 0;
UPDATE sales SET unit_price = NULL WHERE MOD(_ROWID_, 97) = 0;
