package com.acme.shop;

/** Calls the classes that the build generates from src/main/cpwl. */
public final class Checkout {
  public static void main(String[] arguments) {
    double goods = 90;
    double kilograms = 6;
    System.out.println(goods - Discount.evaluate(goods) + Shipping.evaluate(kilograms));
  }
}
