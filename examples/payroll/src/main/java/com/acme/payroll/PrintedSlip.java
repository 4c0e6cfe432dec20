package com.acme.payroll;

import com.acme.payroll.y2031.Payslip;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** A payslip for 2031 in cents, whose lines add up to the pay. */
public record PrintedSlip(BigDecimal tax, BigDecimal insurance, BigDecimal net) {
  /** Rounds each deduction once, from its exact value. The net pay is what they leave. */
  public static PrintedSlip of(BigDecimal pay) {
    BigDecimal tax = Payslip.tax(pay, 2, RoundingMode.HALF_UP);
    BigDecimal insurance = Payslip.insurance(pay, 2, RoundingMode.HALF_UP);
    return new PrintedSlip(tax, insurance, pay.subtract(tax).subtract(insurance));
  }
}
