/// The common schema.org types that have the property `aggregateRating`. The list is model-written.
enum SchemaTypeNames {
  static let all: [String] = """
    Product Brand Offer AggregateOffer IndividualProduct ProductGroup ProductModel ProductCollection SomeProducts
    Vehicle Car Motorcycle MotorizedBicycle BusOrCoach DietarySupplement Drug
    Service BroadcastService CableOrSatelliteService FinancialProduct BankAccount CreditCard CurrencyConversionService
    DepositAccount InvestmentFund InvestmentOrDeposit LoanOrCredit MortgageLoan PaymentCard PaymentService FoodService
    GovernmentService TaxiService WebAPI
    CreativeWork Article NewsArticle Report ScholarlyArticle TechArticle Blog BlogPosting Book Audiobook BookSeries
    Chapter Clip Collection ComicIssue ComicSeries ComicStory Course CreativeWorkSeason CreativeWorkSeries Dataset
    Diet DigitalDocument Drawing Episode ExercisePlan FAQPage Game Guide HowTo LearningResource Manuscript Map
    MediaObject AudioObject ImageObject VideoObject Menu MenuSection Movie MovieSeries MusicAlbum MusicComposition
    MusicPlaylist MusicRecording MusicRelease MusicVideoObject Newspaper Painting Periodical Photograph Play
    PodcastEpisode PodcastSeason PodcastSeries Poster PublicationIssue PublicationVolume Quiz RadioEpisode RadioSeason
    RadioSeries RealEstateListing Recipe Sculpture SheetMusic ShortStory SoftwareApplication MobileApplication
    WebApplication SoftwareSourceCode Thesis TVEpisode TVSeason TVSeries VideoGame VideoGameSeries VisualArtwork
    WebPage ItemPage WebSite
    Event BusinessEvent ChildrensEvent ComedyEvent CourseInstance DanceEvent EducationEvent EventSeries
    ExhibitionEvent Festival FoodEvent Hackathon LiteraryEvent MusicEvent SaleEvent ScreeningEvent SocialEvent
    SportsEvent TheaterEvent VisualArtsEvent
    Organization Airline Consortium Corporation EducationalOrganization CollegeOrUniversity ElementarySchool
    HighSchool MiddleSchool Preschool School GovernmentOrganization MedicalOrganization DiagnosticLab VeterinaryCare
    NGO NewsMediaOrganization OnlineBusiness OnlineStore PerformingGroup DanceGroup MusicGroup TheaterGroup Project
    ResearchOrganization SportsOrganization SportsTeam
    LocalBusiness AnimalShelter ChildCare Dentist DryCleaningOrLaundry EmergencyService EmploymentAgency
    GovernmentOffice PostOffice InternetCafe LegalService Attorney Notary Library ProfessionalService RadioStation
    RealEstateAgent RecyclingCenter SelfStorage ShoppingCenter TelevisionStation TouristInformationCenter TravelAgency
    AutomotiveBusiness AutoBodyShop AutoDealer AutoPartsStore AutoRental AutoRepair AutoWash GasStation
    MotorcycleDealer MotorcycleRepair
    EntertainmentBusiness AdultEntertainment AmusementPark ArtGallery Casino ComedyClub MovieTheater NightClub
    FinancialService AccountingService BankOrCreditUnion InsuranceAgency
    FoodEstablishment Bakery BarOrPub Brewery CafeOrCoffeeShop Distillery FastFoodRestaurant IceCreamShop Restaurant
    Winery
    HealthAndBeautyBusiness BeautySalon DaySpa HairSalon HealthClub NailSalon TattooParlor
    HomeAndConstructionBusiness Electrician GeneralContractor HVACBusiness HousePainter Locksmith MovingCompany
    Plumber RoofingContractor
    LodgingBusiness BedAndBreakfast Campground Hostel Hotel Motel Resort SkiResort VacationRental
    MedicalBusiness Hospital MedicalClinic Optician Pharmacy Physician
    SportsActivityLocation BowlingAlley ExerciseGym GolfCourse PublicSwimmingPool SportsClub StadiumOrArena
    TennisComplex
    Store BikeStore BookStore ClothingStore ComputerStore ConvenienceStore DepartmentStore ElectronicsStore Florist
    FurnitureStore GardenStore GroceryStore HardwareStore HobbyShop HomeGoodsStore JewelryStore LiquorStore
    MensClothingStore MobilePhoneStore MovieRentalStore MusicStore OfficeEquipmentStore OutletStore PawnShop PetStore
    ShoeStore SportingGoodsStore TireShop ToyStore WholesaleStore
    Place Accommodation Apartment ApartmentComplex CampingPitch House HotelRoom MeetingRoom Residence Room
    SingleFamilyResidence Suite Airport Aquarium Beach City CivicStructure EventVenue LandmarksOrHistoricalBuildings
    Museum MusicVenue Park ParkingFacility PerformingArtsTheater PlaceOfWorship Playground RVPark TouristAttraction
    TouristDestination Zoo
    """.split(whereSeparator: \.isWhitespace).map(String.init)
}
