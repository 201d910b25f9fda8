"""The results of the three tools that the workloads call."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, Field, PositiveInt

Rating = Annotated[int, Field(ge=1, le=5)]
Clock = Annotated[str, Field(pattern=r"^(([01][0-9]|2[0-3]):[0-5][0-9]|24:00)$")]


class Review(BaseModel):
    id: int
    location_id: PositiveInt
    location_title: str
    reviewer_name: str | None
    rating: Rating
    comment: str | None
    reply_comment: str | None
    create_time: AwareDatetime
    update_time: AwareDatetime


class Reviews(BaseModel):
    reviews: list[Review]
    total: int


class Period(BaseModel):
    day: Literal["MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"]
    open: Clock
    close: Clock


class Hours(BaseModel):
    periods: list[Period]


class SpecialHours(BaseModel):
    date: date
    closed: bool
    open: Clock | None
    close: Clock | None


class Point(BaseModel):
    latitude: float
    longitude: float


class Location(BaseModel):
    id: int
    name: str
    title: str
    address: str | None
    store_code: str | None
    primary_category: str | None
    categories: list[str]
    phone_numbers: list[str]
    website_uri: str | None
    description: str | None
    regular_hours: Hours | None
    special_hours: list[SpecialHours]
    latlng: Point | None
    data_source: str
    raw: dict[str, Any] | None = Field(default=None, exclude=True)


class Reply(BaseModel):
    review_id: PositiveInt
    reply_comment: str
    reply_at: AwareDatetime
    previous_reply: str | None
