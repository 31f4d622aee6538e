// Runs a Leonardo image, and is its USB host. It never sleeps, so it may fall behind the wall clock.

#include <simavr/avr_usb.h>

#include "chip.h"

enum { FRAME = 1000 * MHZ, CONTROL = 0, TO_CHIP = 2, FROM_CHIP = 3 };

const pin_t BUTTONS[8] = {{'D', 1}, {'D', 0}, {'E', 6}, {'B', 4}, {'B', 5}, {'B', 6}, {'D', 2}, {'D', 3}};
const pin_t LAMPS[8] = {{'D', 4}, {'C', 6}, {'D', 7}, {'F', 7}, {'F', 6}, {'F', 5}, {'F', 4}, {'B', 3}};

static void run_until(avr_cycle_count_t cycle) {
  while (avr->cycle < cycle) avr_run(avr);
}

// A request with no data, and its empty answer.
static void request(uint8_t type, uint8_t code, uint8_t value) {
  uint8_t packet[64] = {type, code, value};
  avr_ioctl(avr, AVR_IOCTL_USB_SETUP, &(struct avr_io_usb){CONTROL, 8, packet});
  run_until(avr->cycle + FRAME);
  avr_ioctl(avr, AVR_IOCTL_USB_READ, &(struct avr_io_usb){CONTROL, 0, packet});
}

static void enumerate(void) {
  run_until(10 * FRAME);
  avr_ioctl(avr, AVR_IOCTL_USB_RESET, NULL);
  run_until(avr->cycle + FRAME);
  request(0x00, 0x05, 1);  // SET_ADDRESS
  request(0x00, 0x09, 1);  // SET_CONFIGURATION
  request(0x21, 0x22, 3);  // SET_CONTROL_LINE_STATE: the port is open
}

// The chip lets go of its bytes at the start of a frame, which simavr does not make.
static void start_frame(void) {
  avr->data[0xE1] |= 4;  // SOFI in UDINT
  for (int each = 0; each < avr->interrupts.vector_count; each++) {
    if (avr->interrupts.vector[each]->vector == 10) avr_raise_interrupt(avr, avr->interrupts.vector[each]);
  }
}

static void exchange(int has_host_sent) {
  static uint8_t waiting[64];
  static struct avr_io_usb out = {TO_CHIP, 0, waiting};
  uint8_t said[64];
  struct avr_io_usb in = {FROM_CHIP, 0, said};
  avr_ioctl(avr, AVR_IOCTL_USB_READ, &in);
  if (in.sz && write(serial_fd, said, in.sz) < 0) exit(1);
  if (!out.sz && has_host_sent) out.sz = read(serial_fd, waiting, sizeof waiting);
  if (out.sz && avr_ioctl(avr, AVR_IOCTL_USB_WRITE, &out) == AVR_IOCTL_USB_OK) out.sz = 0;
}

int main(int argc, char **argv) {
  power_on("atmega32u4", argv);
  enumerate();
  for (struct pollfd inputs[] = {{0, POLLIN}, {serial_fd, POLLIN}};;) {
    if (avr->cycle + FRAME < wall_cycles()) {
      start_frame();
      run_until(avr->cycle + FRAME);
    } else {
      usleep(100);
    }
    report_lamps();
    poll(inputs, 2, 0);
    exchange(inputs[1].revents & POLLIN);
    if (inputs[0].revents && !plan_contacts(avr->cycle, abort)) return power_off(argv);
  }
}
