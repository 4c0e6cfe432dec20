package com.acme.payroll;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.acme.payroll.y2031.GrossWithLoan;
import com.acme.payroll.y2031.Payslip;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

class PayrollTest {
  private static final double ROUNDING = 1e-6;

  @Test
  void eachYearHasItsOwnFigures() {
    assertEquals(37_760, com.acme.payroll.y2030.Payslip.net(50_000), ROUNDING);
    assertEquals(39_075, Payslip.net(50_000), ROUNDING);
    assertEquals(1_315, Change.net(50_000), ROUNDING);
  }

  @Test
  void grossingUpUndoesTheDeductions() {
    double loan = 0.09 * (50_000 - 25_000);
    assertEquals(50_000, GrossWithLoan.evaluate(Payslip.net(50_000) - loan), ROUNDING);
  }

  @Test
  void thePrintedLinesAddUp() {
    // The exact lines are 0.015, 0.0075 and 13,000.0775, which would round to a cent too much.
    assertEquals(
        new PrintedSlip(new BigDecimal("0.02"), new BigDecimal("0.01"), new BigDecimal("13000.07")),
        PrintedSlip.of(new BigDecimal("13000.10")));
  }
}
